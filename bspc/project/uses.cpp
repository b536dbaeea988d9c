// What each kind of asset uses.

#include <algorithm>
#include <array>
#include <utility>

#include "base/parallel.hpp"
#include "decl/image_files.hpp"
#include "decl/references.hpp"
#include "decl/text.hpp"
#include "formats/model.hpp"
#include "input/faults.hpp"
#include "input/model_materials.hpp"
#include "input/rigs.hpp"
#include "project/asset_graph.hpp"
#include "project/words.hpp"
#include "textures/recipe.hpp"

namespace bspc {
namespace {

using decl::DeclType;
using formats::GameFile;

/// Texts that name other assets.
constexpr std::array kTextExtensions{".gui", ".guicode", ".pd", ".script", ".md5mesh", ".mtl"};

bool is_text(std::string_view name) {
    const std::string lower = decl::to_lower(name);
    return std::ranges::any_of(kTextExtensions, [&](const char* ending) { return lower.ends_with(ending); });
}

/// Its value is the name of an entity, or a note for an editor.
bool names_no_asset(std::string_view key) {
    const std::string lower = decl::to_lower(key);
    return lower == "name" || lower == "bind" || lower == "targetname" || lower.starts_with("editor_") ||
           (lower.starts_with("target") && lower.find_first_not_of("0123456789", 6) == std::string::npos);
}

}  // namespace

void AssetGraph::add_texture(const decl::Texture& texture, User user) {
    for (const textures::Step& step : textures::find_recipe(texture, with_wads_, library_.dialect()).steps) {
        for (const GameFile* file : step.files) {
            add_file(file, user);
            // The engines prefer these to the images that they were made from.
            add_file(game_.find("dds/" + stem_of(file->name) + ".dds"), user);
        }
        if (step.image->function == decl::ImageFunction::file && step.files.empty()) {
            add({.name = step.image->path, .is_missing = true, .user = user});
        } else if (const auto stored = decl::find_precompressed_file(game_.finder(), *step.image)) {
            add_file(game_.find(stored->wanted), user);
        }
    }
}

bool AssetGraph::add_sample(const std::string& path, User user) {
    // The engines play an Ogg file in place of the WAV file that is named.
    const std::string stem = stem_of(path);
    const std::array files{game_.find(stem == path ? stem + ".wav" : path), game_.find(stem + ".ogg")};
    for (const GameFile* file : files) {
        add_file(file, user);
    }
    return files[0] != nullptr || files[1] != nullptr;
}

void AssetGraph::add_mention(std::string_view word, User user) {
    if (word.find_first_not_of("0123456789+-. ") == std::string_view::npos || !mentioned_.emplace(word).second) {
        return;
    }
    const bool is_path = word.find_first_of("./\\") != std::string_view::npos;
    const GameFile* file = is_path ? game_.find(word) : nullptr;
    add_file(file, user);
    if (file != nullptr && formats::is_model_file(word)) {
        return;
    }
    bool is_declared = false;
    for (int number = 0; number <= static_cast<int>(DeclType::subtitles); ++number) {
        const auto type = static_cast<DeclType>(number);
        if (type != DeclType::guide && library_.find(type, word)) {
            add_declaration(type, word, user);
            is_declared = true;
        }
    }
    // A file of that name stands in for a material or a sound.
    if (is_path && !is_declared && !add_sample(std::string(word), user)) {
        if (const auto image = decl::find_image_file(game_.finder(), library_.dialect(), word)) {
            add_file(game_.find(image->wanted), user);
        }
    }
}

void AssetGraph::add_properties(std::span<const decl::Property> properties, User user) {
    for (const decl::Property& property : properties) {
        for (const decl::Property::Argument& argument : property.arguments) {
            if (const auto* word = std::get_if<std::string>(&argument)) {
                add_mention(*word, user);
            } else if (const auto* image = std::get_if<decl::Image>(&argument)) {
                add_texture({*image}, user);
            }
        }
    }
}

void AssetGraph::add_key(std::string_view key, std::string_view value, User user) {
    if (decl::equals_ignoring_case(key, "classname")) {
        if (library_.find(DeclType::entity_def, value)) {
            add_declaration(DeclType::entity_def, value, user);
        }
    } else if (decl::equals_ignoring_case(key, "model") && formats::is_model_file(value) &&
               !library_.find(DeclType::model, value)) {
        add_path(std::string(value), user);
    } else if (const auto type = decl::declaration_type(decl::referent_of_key(key));
               type && library_.find(*type, value)) {
        add_declaration(*type, value, user);
    } else if (!names_no_asset(key)) {
        add_mention(value, user);
    }
}

void AssetGraph::follow(const decl::Material& material, User user) {
    for (const decl::Stage& stage : material.stages) {
        add_texture(stage.texture, user);
        add_properties(stage.properties, user);
        for (const decl::Program::Map& map : stage.program.value_or(decl::Program()).maps) {
            add_texture(map.texture, user);
        }
        if (stage.program) {
            for (const GameFile* file : game_.list("glprogs")) {
                const std::string stem = stem_of(file->name.substr(file->name.find('/') + 1));
                if (decl::equals_ignoring_case(stem, stem_of(stage.program->vertex)) ||
                    decl::equals_ignoring_case(stem, stem_of(stage.program->fragment))) {
                    add_file(file, user);
                }
            }
        }
    }
    if (material.light_falloff) {
        add_texture({*material.light_falloff}, user);
    }
    add_mention(material.gui.value_or(""), user);
    add_properties(material.deforms, user);
    add_properties(material.properties, user);
    editor_images_.emplace_back(material.editor_image, user);
}

void AssetGraph::follow(const decl::Object& object, User user) {
    const auto add_model = [&](const std::string& name) {
        if (find_model_def(name, library_)) {
            add_declaration(DeclType::model, name, user);
        } else {
            add_path(name, user);
        }
    };
    add_model(object.model);
    add_model(object.collision_model);
    for (const decl::ObjectLod& lod : object.lods) {
        add_model(lod.model);
    }
    add_declaration(DeclType::skin, object.skin, user);
}

void AssetGraph::follow(const decl::SoundShader& sound, User user) {
    for (const std::string& sample : concatenate<std::string>({sound.samples, sound.leadins})) {
        if (!add_sample(sample, user) && !sample.starts_with('_')) {
            add_path(sample, user);
        }
    }
    add_declaration(DeclType::sound, sound.alt_sound, user);
    add_declaration(DeclType::material, sound.video_material, user);
}

void AssetGraph::follow_declaration(DeclType type, const std::string& name, User user) {
    // What a broken declaration names must still be there when it is mended.
    bool is_understood = false;
    const auto value_of = [&](auto lookup) {
        is_understood = lookup.status != decl::Status::broken;
        return std::move(lookup.value);
    };
    switch (type) {
        case DeclType::material:
            follow(value_of(library_.material(name)), user);
            break;
        case DeclType::object:
            follow(value_of(library_.object(name)), user);
            break;
        case DeclType::model: {
            // Its frame commands name more, so its words are followed too.
            const decl::ModelDef model = library_.model_def(name).value;
            add_path(find_file_part(model.mesh, &game_).file, user);
            for (const decl::ModelAnimation& animation : model.animations) {
                add_path(find_file_part(animation.file, &game_).file, user);
            }
            break;
        }
        case DeclType::sound:
            follow(value_of(library_.sound(name)), user);
            break;
        case DeclType::skin:
            for (const decl::Skin::Remap& remap : value_of(library_.skin(name)).remaps) {
                add_declaration(DeclType::material, remap.to.starts_with('_') ? "" : remap.to, user);
            }
            break;
        case DeclType::entity_def:
        case DeclType::map_def:
            for (const auto& [key, value] : value_of(library_.entity_def(name, type)).pairs) {
                add_key(key, value, user);
            }
            break;
        case DeclType::terrain: {
            const decl::Terrain terrain = value_of(library_.terrain(name));
            add_declaration(DeclType::material, terrain.material, user);
            add_path(terrain.pattern.image, user);
            add_path(terrain.hole_map, user);
            for (const decl::TerrainLayer& layer : terrain.layers) {
                add_declaration(DeclType::material, layer.material, user);
                add_path(layer.pattern.image, user);
            }
            break;
        }
        case DeclType::scatter: {
            const decl::Scatter scatter = value_of(library_.scatter(name));
            for (const decl::Scatter::Choice& choice : scatter.objects) {
                add_declaration(DeclType::object, choice.object, user);
            }
            add_path(scatter.pattern.image, user);
            break;
        }
        case DeclType::road:
            add_path(value_of(library_.road(name)).pattern.image, user);
            break;
        case DeclType::town:
            for (const decl::Weighted& building : value_of(library_.town(name)).buildings) {
                add_declaration(DeclType::object, building.name, user);
            }
            break;
        case DeclType::sites: {
            const decl::Sites sites = value_of(library_.sites(name));
            for (const decl::Weighted& town : sites.towns) {
                add_declaration(DeclType::town, town.name, user);
            }
            for (const decl::Pattern& resource : sites.resources) {
                add_path(resource.image, user);
            }
            break;
        }
        default:
            is_understood = type == DeclType::table || type == DeclType::agent;
    }
    if (const std::optional<decl::Declaration> found = library_.find(type, name); found && !is_understood) {
        for (const std::string_view word : words_of(found->source->text(found->body))) {
            add_mention(word, user);
        }
    }
}

void AssetGraph::follow_file(const GameFile& file, User user) {
    if (formats::is_model_file(file.name)) {
        formats::ModelOptions options = model_options(file.name, library_, &game_);
        options.read_file = [&](const std::string& name) {
            const GameFile* other = game_.find(name);
            add_file(other, user);
            return other != nullptr ? std::optional(game_.read(*other)) : std::nullopt;
        };
        formats::ModelResult result = formats::read_model(file.name, game_.read(file), options);
        // A glTF file may hold only clips.
        if (!result.model && !formats::read_clips(file.name, game_.read(file), options).rig) {
            diagnostics_.add(rules::kBadModel, file.location.string(),
                             "the materials of this model are not known, as it cannot be loaded: " + result.error);
        }
        std::set<std::string> own;
        for (const auto& [plain_name, material] : own_materials_of(file.name, result, &game_)) {
            if (!library_.find(DeclType::material, material->name)) {
                own.insert(material->name);
                follow(*material, user);
            }
        }
        for (const formats::ModelPart& part : result.model.value_or(formats::Model()).parts) {
            const bool needs_none = part.material.starts_with('_') || own.contains(part.material);
            add_declaration(DeclType::material, needs_none ? "" : part.material, user);
        }
    } else if (is_text(file.name)) {
        const decl::Source source(file.name, game_.read(file));
        for (const std::string_view word : words_of(source.text())) {
            add_mention(word, user);
        }
    }
}

}  // namespace bspc
