#include "assets/asset_graph.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <utility>

#include "assets/words.hpp"
#include "decl/image_files.hpp"
#include "decl/text.hpp"
#include "formats/files.hpp"
#include "level.hpp"
#include "parallel.hpp"
#include "sources/quake_maps.hpp"
#include "textures/recipe.hpp"

namespace bspc {
namespace {

using decl::DeclType;
using formats::GameFile;

constexpr std::array kModelExtensions{".lwo", ".ase", ".obj"};
/// Texts that name other assets.
constexpr std::array kTextExtensions{".gui", ".guicode", ".pd", ".script", ".md5mesh", ".mtl"};

bool ends_with_any(std::string_view name, std::span<const char* const> endings) {
    const std::string lower = decl::to_lower(name);
    return std::ranges::any_of(endings, [&](const char* ending) { return lower.ends_with(ending); });
}

std::string stem_of(std::string_view path) {
    const std::size_t dot = path.find_last_of("./\\");
    return std::string(dot != std::string_view::npos && path[dot] == '.' ? path.substr(0, dot) : path);
}

/// Its value is the name of an entity, or a note for an editor.
bool names_no_asset(std::string_view key) {
    const std::string lower = decl::to_lower(key);
    return lower == "name" || lower == "bind" || lower == "targetname" || lower.starts_with("editor_") ||
           (lower.starts_with("target") && lower.find_first_not_of("0123456789", 6) == std::string::npos);
}

/// The type of declaration that a key's value is meant to name, where the key says. Names are shared between types.
std::optional<DeclType> type_named_by(std::string_view key) {
    using Row = std::pair<std::string_view, DeclType>;
    static constexpr std::array kPrefixes{
        Row{"skin", DeclType::skin},        Row{"object", DeclType::object},  Row{"terrain", DeclType::terrain},
        Row{"scatter", DeclType::scatter},  Row{"s_shader", DeclType::sound}, Row{"snd_", DeclType::sound},
        Row{"texture", DeclType::material}, Row{"mtr_", DeclType::material},  Row{"def_", DeclType::entity_def}};
    const auto* row = std::ranges::find_if(
        kPrefixes, [&](const Row& each) { return decl::starts_with_ignoring_case(key, each.first); });
    return row != kPrefixes.end() ? std::optional(row->second) : std::nullopt;
}

}  // namespace

bool is_companion(std::string_view file, std::string_view map) {
    const std::string extension = decl::to_lower(file.substr(stem_of(file).size()));
    return decl::equals_ignoring_case(stem_of(file), stem_of(map)) &&
           (extension == ".proc" || extension == ".cm" || extension == ".script" || extension.starts_with(".aas"));
}

AssetGraph::AssetGraph(const formats::GameFiles& game, const decl::Dialect& dialect, decl::Diagnostics& diagnostics)
    : diagnostics_(diagnostics),
      game_(game),
      watched_(game.watched_by(watcher())),
      library_(formats::load_declarations(watched_, dialect, diagnostics)) {
    is_loaded_ = true;
    library_.watch([this](DeclType type, std::string_view name, const std::optional<decl::Declaration>& found) {
        if (const std::scoped_lock lock(mutex_); found) {
            heard_.emplace(type, name);
        }
    });
}

formats::FileWatcher AssetGraph::watcher() {
    return {[this](std::string_view, const GameFile* found) {
                if (const std::scoped_lock lock(mutex_); found != nullptr) {
                    heard_.emplace(std::nullopt, found->name);
                }
            },
            [this](const GameFile& file, std::string_view) {
                if (!is_loaded_) {
                    declaration_files_.push_back(&file);
                    by_location_.emplace(file.location.string(), &file);
                }
            }};
}

void AssetGraph::add(Asset asset) {
    if (known_.emplace(asset.type, decl::to_lower(asset.name)).second) {
        assets_.push_back(std::move(asset));
    }
}

void AssetGraph::add_file(const GameFile* file, User user) {
    if (file != nullptr) {
        add({.name = file->name, .file = file, .user = user});
    }
}

void AssetGraph::add_path(const std::string& path, User user) {
    if (const GameFile* file = game_.find(path)) {
        add_file(file, user);
    } else if (!path.empty()) {
        add({.name = path, .is_missing = true, .user = user});
    }
}

void AssetGraph::add_declaration(DeclType type, std::string_view name, User user) {
    if (const std::optional<decl::Declaration> found = library_.find(type, name)) {
        add({type, std::string(found->name), by_location_.at(found->source->name()), found->line, false, false, user});
    } else if (!name.empty() && !known_.contains({type, decl::canonical_name(name)})) {
        const bool is_built_in = type == DeclType::material && library_.material(name).status == decl::Status::built_in;
        add({.type = type, .name = decl::canonical_name(name), .is_missing = !is_built_in, .user = user});
    }
}

void AssetGraph::add_texture(const decl::Texture& texture, User user) {
    for (const textures::Step& step : textures::find_recipe(texture, game_, library_.dialect()).steps) {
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
    if (file != nullptr && ends_with_any(word, kModelExtensions)) {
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
    } else if (decl::equals_ignoring_case(key, "model") && ends_with_any(value, kModelExtensions) &&
               !library_.find(DeclType::model, value)) {
        add_path(std::string(value), user);
    } else if (const auto type = type_named_by(key); type && library_.find(*type, value)) {
        add_declaration(*type, value, user);
    } else if (!names_no_asset(key)) {
        add_mention(value, user);
    }
}

void AssetGraph::add_heard(User user) {
    for (const auto& [type, name] : std::exchange(heard_, {})) {
        if (type) {
            add_declaration(*type, name, user);
        } else {
            add_path(name, user);
        }
    }
    heard_.clear();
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
    add_path(object.model, user);
    add_path(object.collision_model, user);
    for (const decl::ObjectLod& lod : object.lods) {
        add_path(lod.model, user);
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
        default:
            is_understood = type == DeclType::table;
    }
    if (const std::optional<decl::Declaration> found = library_.find(type, name); found && !is_understood) {
        for (const std::string_view word : words_of(found->source->text(found->body))) {
            add_mention(word, user);
        }
    }
}

void AssetGraph::follow_file(const GameFile& file, User user) {
    if (ends_with_any(file.name, kModelExtensions)) {
        const auto has_material = [&](std::string_view name) {
            return library_.find(DeclType::material, name).has_value();
        };
        const formats::ModelResult result =
            formats::read_model(file.name, game_.read(file), {library_.dialect().id, has_material});
        if (!result.model) {
            diagnostics_.add(rules::kBadModel, file.location.string(),
                             "the materials of this model are not known, as it cannot be loaded: " + result.error);
        }
        for (const formats::ModelPart& part : result.model.value_or(formats::Model()).parts) {
            add_declaration(DeclType::material, part.material.starts_with('_') ? "" : part.material, user);
        }
    } else if (ends_with_any(file.name, kTextExtensions)) {
        const decl::Source source(file.name, game_.read(file));
        for (const std::string_view word : words_of(source.text())) {
            add_mention(word, user);
        }
    }
}

void AssetGraph::follow_all() {
    for (; followed_ < assets_.size(); ++followed_) {
        const Asset asset = assets_[followed_];
        heard_.clear();
        try {
            if (asset.type) {
                follow_declaration(*asset.type, asset.name, followed_);
                add_heard(followed_);
                add_file(asset.file, followed_);
            } else if (asset.file != nullptr) {
                follow_file(*asset.file, followed_);
            }
        } catch (const formats::FileError& error) {
            diagnostics_.add(formats::rules::kFileAccess, error.path().string(), error.what());
        }
    }
}

void AssetGraph::add_map(const std::string& name, const formats::Map& map) {
    // The faults of a map are for a compile to report.
    decl::Diagnostics unheard;
    Faults faults(map, unheard);
    heard_.clear();
    const std::optional<formats::Map> converted = in_doom3_terms(map, library_, &watched_, faults);
    const Level level = furnish_level(converted ? *converted : map, library_, {.files = &watched_}, unheard);
    std::set<Key> compiled = std::exchange(heard_, {});

    const User user = assets_.size();
    known_.emplace(std::nullopt, decl::to_lower(name));
    assets_.push_back({.name = name, .file = game_.find(name)});
    for (const std::string& material : (converted ? *converted : map).materials) {
        add_declaration(DeclType::material, material, user);
    }
    for (const formats::MapEntity& entity : map.entities) {
        for (const formats::MapEntity::Property& property : entity.properties) {
            add_key(property.key, property.value, user);
        }
    }
    for (const GameFile* file : game_.list(name.substr(0, name.rfind('/') + 1))) {
        add_file(is_companion(file->name, name) ? file : nullptr, user);
    }
    for (const std::string& stem : {name, name.substr(name.find('/') + 1)}) {
        if (library_.find(DeclType::map_def, stem)) {
            add_declaration(DeclType::map_def, stem, user);
        }
    }
    follow_all();

    // The chains are now known. Whatever else the compiler asks for, such as a light's default, is the map's own.
    heard_ = std::move(compiled);
    add_heard(user);
    for (const MaterialTraits& material : level.materials.list) {
        follow(*material.declaration, user);
    }
    follow_all();
}

bool AssetGraph::keep(const std::string& pattern) {
    bool has_matched = false;
    const auto matches = [&](const std::string& name) {
        const bool is_match = fnmatch(pattern.c_str(), name.c_str(), FNM_CASEFOLD | FNM_NOESCAPE) == 0;
        has_matched = has_matched || is_match;
        return is_match;
    };
    for (Asset& declaration : all_declarations()) {
        if (matches(declaration.name) || matches(declaration.file->name)) {
            add(std::move(declaration));
        }
    }
    for (const GameFile* file : game_.list_all()) {
        add_file(matches(file->name) ? file : nullptr, std::nullopt);
    }
    follow_all();
    return has_matched;
}

std::span<const Asset> AssetGraph::finish() {
    for (const auto& [path, user] : std::exchange(editor_images_, {})) {
        if (const auto image =
                path.empty() ? std::nullopt : decl::find_image_file(game_.finder(), library_.dialect(), path)) {
            const GameFile* file = game_.find(image->wanted);
            add({.name = file->name, .file = file, .is_for_editor = true, .user = user});
        }
    }
    return assets_;
}

std::vector<Asset> AssetGraph::all_declarations() const {
    std::vector<Asset> all;
    for (std::uint32_t index = 0; index < declaration_files_.size(); ++index) {
        for (const decl::Declaration& each : library_.declarations(decl::FileId{index})) {
            all.push_back({each.type, std::string(each.name), declaration_files_[index], each.line});
        }
    }
    return all;
}

}  // namespace bspc
