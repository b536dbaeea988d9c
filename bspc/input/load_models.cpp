#include "input/scene.hpp"

#include <fmt/format.h>

#include <set>

#include "base/encoding.hpp"
#include "base/parallel.hpp"
#include "decl/model_formats.hpp"
#include "decl/rules.hpp"
#include "decl/spelling.hpp"
#include "formats/files.hpp"
#include "formats/game_files.hpp"
#include "geometry/meshes.hpp"
#include "input/model_materials.hpp"
#include "input/quake/remaps.hpp"
#include "input/quake/skin_files.hpp"
#include "input/rigs.hpp"

namespace bspc {
namespace {

/// The names of the models that the object draws.
std::vector<std::string> drawn_models(const SceneObject& object) {
    std::vector<std::string> names;
    if (!object.brush_model) {
        names.push_back(object.descriptor.model);
    }
    for (const decl::ObjectLod& lod : object.descriptor.lods) {
        if (!lod.model.empty()) {
            names.push_back(lod.model);
        }
    }
    return names;
}

formats::RiggedResult read_ordered(std::string_view name, std::string_view bytes, const formats::ModelOptions& options,
                                   formats::Rigging rigging) {
    formats::RiggedResult result = formats::read_rigged_model(name, bytes, options, rigging);
    if (result.mesh.model) {
        result.mesh.model = ordered_for_gpu(std::move(*result.mesh.model));
    }
    return result;
}

formats::RiggedResult read_cached(Cache* cache, std::string_view name, std::string_view bytes,
                                  const formats::ModelOptions& options, formats::Rigging rigging) {
    if (cache == nullptr) {
        return read_ordered(name, bytes, options, rigging);
    }
    // The reader asks which materials there are. An entry holds for as long as its questions get the same answers.
    using Answer = std::pair<std::string, bool>;
    using Entry = std::pair<std::vector<Answer>, formats::RiggedResult>;
    const auto still_holds = [&](const Answer& answer) { return options.has_material(answer.first) == answer.second; };
    const Hash key = encoding::key_of("model", name, hash_of(bytes), options.dialect, options.up_axis, rigging);
    if (auto kept = encoding::load<Entry>(*cache, key); kept && std::ranges::all_of(kept->first, still_holds)) {
        return std::move(kept->second);
    }
    Entry entry;
    const auto ask = [&](std::string_view material) {
        return entry.first.emplace_back(material, options.has_material(material)).second;
    };
    // The key does not cover another file, so a model that needs one is not kept.
    bool needs_file = false;
    const auto read_file = [&](const std::string& path) {
        needs_file = true;
        return options.read_file ? options.read_file(path) : std::nullopt;
    };
    entry.second = read_ordered(name, bytes, {options.dialect, ask, read_file, options.up_axis}, rigging);
    if (!needs_file) {
        cache->store(key, encoding::encode(entry));
    }
    return std::move(entry.second);
}

struct Load {
    /// Of the file, once find_meshes() has run.
    std::string name;
    const SceneObject* user = nullptr;
    /// In Scene::models.
    std::string key;
    /// An engine is to find its materials by the names that it gives them.
    bool is_for_engine = false;
    formats::Rigging rigging = formats::Rigging::if_animated;
    std::optional<decl::Lookup<decl::ModelDef>> declaration;
    /// Has neither a model nor an error where there is no such file.
    formats::RiggedResult result;
};

formats::RiggedResult read(const std::string& name, const Load& load, const decl::Library& library,
                           const formats::GameFiles* files, Cache* cache) {
    formats::ModelOptions options =
        model_options(name, library, files, load.is_for_engine ? OwnMaterials::refused : OwnMaterials::allowed);
    options.up_axis = load.user->descriptor.up_axis;
    try {
        const std::optional<std::string> bytes = options.read_file(name);
        return bytes ? read_cached(cache, name, *bytes, options, load.rigging) : formats::RiggedResult();
    } catch (const formats::FileError& error) {
        return {{.error = error.what()}};
    }
}

/// The Dark Mod tries an .ase file in place of an .lwo file that does not load, and the other way round.
formats::RiggedResult read_either(const Load& load, const decl::Library& library, const formats::GameFiles* files,
                                  Cache* cache) {
    const std::string& name = load.name;
    formats::RiggedResult result = read(name, load, library, files, cache);
    const decl::ModelFormat* format = decl::model_format_for_file(name);
    if (!result.mesh.model && format != nullptr && format->falls_back_in.has(library.dialect().id)) {
        const std::string other = name.substr(0, name.rfind('.')).append(format->fallback);
        if (formats::RiggedResult second = read(other, load, library, files, cache); second.mesh.model) {
            return second;
        }
    }
    return result;
}

/// By the name of each inlined model, the first entity that inlines it.
std::map<std::string, const PlacedObject*> find_inliners(const Scene& scene) {
    std::map<std::string, const PlacedObject*> inliners;
    for (const PlacedObject& placed : scene.placed) {
        if (placed.is_inlined) {
            inliners.try_emplace(scene.objects[scene.variants[placed.variant].object].descriptor.model, &placed);
        }
    }
    return inliners;
}

void report_unread(const Load& load, const PlacedObject& inliner, const Scene& scene, Faults& faults) {
    const std::string why = load.result.mesh.error.empty() ? "is not in the game folders"
                                                           : "cannot be loaded (" + load.result.mesh.error + ")";
    const std::string what =
        load.name.empty() ? "this entity's object has no model" : fmt::format("the model '{}' {}", load.name, why);
    faults.report(
        rules::kInlinedModelUnread, inliner.entity, scene.objects[scene.variants[inliner.variant].object].key,
        what + ", so it cannot be inlined into the .proc; supply a model that bspc reads, or do not inline it");
}

SceneModel placeholder() {
    return {placeholder_box({-8, -8, -8}, {8, 8, 8}, std::string(kPlaceholderMaterial)), true};
}

/// A box that was scaled as its model is could swallow the camera and the room, or be too small to see.
void keep_placeholders_small(Scene& scene) {
    constexpr float kLongestSide = 64;
    const auto is_box = [&](const SceneObject& object) {
        return !object.brush_model && scene.models.at(object.descriptor.model).is_placeholder;
    };
    for (SceneObject& object : scene.objects) {
        if (decl::ObjectSize& size = object.descriptor.size; is_box(object)) {
            size = size.kind == decl::ObjectSize::Kind::scale ? decl::ObjectSize() : size;
            for (std::size_t axis = 0; axis < 3; ++axis) {
                size.from[axis] = std::min(size.from[axis], kLongestSide);
                size.to[axis] = std::min(size.to[axis], kLongestSide);
            }
        }
    }
    std::vector<bool> are_boxes;
    std::ranges::transform(scene.objects, std::back_inserter(are_boxes), is_box);
    for (PlacedObject& placed : scene.placed) {
        if (are_boxes[scene.variants[placed.variant].object]) {
            for (bmap::Vector& axis : placed.placement.axes) {
                const Vec3 scaled = from_floats(axis);
                axis = std::abs(scaled.norm() - 1) > 0.01 ? to_floats(Vec3(scaled.normalized())) : axis;
            }
        }
    }
}

SceneModel accept(Load load, Faults& faults) {
    const auto report = [&](const decl::Rule& rule, const std::string& text) {
        faults.report(rule, load.user->entity, load.user->key, fmt::format("the model '{}' {}", load.name, text));
    };
    if (load.result.mesh.model) {
        for (const std::string& note : load.result.mesh.notes) {
            report(rules::kModelDiffers, "is not the same in the engine: " + note);
        }
        SceneModel model{std::move(*load.result.mesh.model)};
        if (load.result.rig) {
            for (const std::string& loss : load.result.rig->losses) {
                report(rules::kAnimationReduced, "is baked with less than its file has: " + loss);
            }
            model.rig = std::make_shared<SceneRig>(
                make_rig(load.declaration ? load.declaration->value : decl::ModelDef{load.name, load.name},
                         std::move(*load.result.rig)));
        }
        return model;
    }
    if (load.declaration && load.name.empty()) {
        const auto& [status, definition, causes] = *load.declaration;
        std::string why = "has an error in its declaration";
        if (status == decl::Status::declared) {
            // Such as that its parent is not declared.
            why = causes.list().empty() ? "has no mesh" : "has no mesh (" + causes.list().front().message + ")";
        }
        faults.report(rules::kBadModel, load.user->entity, load.user->key,
                      fmt::format("the model '{}' {}, so a box takes its place", definition.name, why));
        faults.explain_with(causes);
    } else if (!load.result.mesh.error.empty()) {
        report(rules::kBadModel, "cannot be loaded, so a box takes its place: " + load.result.mesh.error);
    } else if (!load.name.empty()) {
        // An object with no model has been reported as such.
        report(decl::rules::kMissingModel, "is not in the game folders, so a box takes its place");
    }
    return placeholder();
}

decl::Skin find_skin(const SceneObject& object, const decl::Library& library, Faults& faults) {
    const std::string& name = object.descriptor.skin;
    if (name.empty() || !object.remaps.empty()) {
        return {};
    }
    decl::Lookup<decl::Skin> lookup = library.skin(name);
    if (lookup.status != decl::Status::declared) {
        const bool is_broken = lookup.status == decl::Status::broken;
        faults.report(
            decl::rules::kUnknownSkin, object.entity, "skin",
            fmt::format("the skin '{}' {}, so the model keeps its own materials{}", name,
                        is_broken ? "has an error in its declaration" : "is not declared",
                        is_broken ? "" : decl::did_you_mean(library.nearest_name(decl::DeclType::skin, name))));
        faults.explain_with(lookup.diagnostics);
        return {};
    }
    return std::move(lookup.value);
}

/// Makes a place in the scene for each model, and puts the key of that place in the descriptors.
std::vector<Load> list_loads(Scene& scene) {
    constexpr std::array kKeyEndings{"", "\ny up", "\nz up"};
    std::vector<Load> loads;
    for (SceneObject& object : scene.objects) {
        decl::Object& descriptor = object.descriptor;
        const auto add = [&](std::string& name) {
            std::string key = name + kKeyEndings[static_cast<std::size_t>(descriptor.up_axis)];
            if (scene.models.try_emplace(key).second) {
                loads.push_back({name, &object, key});
            }
            name = std::move(key);
        };
        if (!object.brush_model) {
            add(descriptor.model);
        }
        for (decl::ObjectLod& lod : descriptor.lods) {
            if (!lod.model.empty()) {
                add(lod.model);
            }
        }
        if (descriptor.collision == decl::CollisionShape::model) {
            add(descriptor.collision_model);
        }
    }
    return loads;
}

/// Goes from each `model` declaration to its mesh, and decides which glTF files keep their joints.
void find_meshes(std::span<Load> loads, const Scene& scene, const std::map<std::string, const PlacedObject*>& inliners,
                 const decl::Library& library, const formats::GameFiles* files) {
    std::set<std::string_view> played;
    for (const SceneObject& object : scene.objects) {
        if (!object.clip_choice.clips[0].empty() || !object.clip_choice.clips[1].empty()) {
            played.insert(object.descriptor.model);
        }
    }
    for (Load& load : loads) {
        load.declaration = find_model_def(load.name, library);
        if (load.declaration) {
            load.name = find_file_part(load.declaration->value.mesh, files).file;
        }
        if (inliners.contains(load.key)) {
            load.rigging = formats::Rigging::never;
        } else if (load.declaration || played.contains(load.key)) {
            load.rigging = formats::Rigging::always;
        }
    }
}

/// Returns the models' own materials.
std::vector<OwnMaterial> add_models(Scene& scene, const decl::Library& library, const formats::GameFiles* files,
                                    Cache* cache, InlinedBox inlined_box, Faults& faults) {
    std::vector<Load> loads = list_loads(scene);
    const std::map<std::string, const PlacedObject*> inliners = find_inliners(scene);
    find_meshes(loads, scene, inliners, library, files);
    const auto goes_in_proc = [&](const Load& load) {
        return inlined_box == InlinedBox::refused && inliners.contains(load.key);
    };
    for_each_index(loads.size(), [&](std::size_t i) {
        loads[i].is_for_engine = goes_in_proc(loads[i]) && library.dialect().syntax == decl::Syntax::id_tech4;
        loads[i].result = read_either(loads[i], library, files, cache);
    });
    std::vector<OwnMaterial> own;
    for (Load& load : loads) {
        SceneModel& model = scene.models.at(load.key);
        std::string file = load.name;
        std::ranges::move(own_materials_of(file, load.result.mesh, files), std::back_inserter(own));
        if (!load.result.mesh.model && goes_in_proc(load)) {
            report_unread(load, *inliners.at(load.key), scene, faults);
            scene.lacks_inlined_model = true;
            model = placeholder();
        } else {
            model = accept(std::move(load), faults);
        }
        model.file = std::move(file);
    }
    return own;
}

/// A skin knows a model's own material by the name that it has in the model's file.
void remap_own_materials(decl::Skin& skin, std::span<const OwnMaterial> own) {
    std::vector<decl::Skin::Remap> added;
    for (const auto& [plain_name, material] : own) {
        if (std::string to = skin.apply(plain_name); to != plain_name) {
            added.push_back({material->name, std::move(to)});
        }
    }
    std::ranges::move(added, std::back_inserter(skin.remaps));
}

/// Finds the skins, and lists the materials that the objects are drawn with.
void add_materials(Scene& scene, std::span<const OwnMaterial> own, const decl::Library& library, Faults& faults) {
    std::map<std::string, std::shared_ptr<const decl::Material>> fallbacks;
    for (const OwnMaterial& each : own) {
        fallbacks.emplace(each.material->name, each.material);
    }
    std::set<std::string> used;
    const auto use = [&](const std::string& material, const SceneObject& object, std::string_view key) {
        if (used.insert(material).second) {
            scene.materials.push_back({material, object.entity, std::string(key), fallbacks[material]});
        }
    };
    for (const SceneObject& object : scene.objects) {
        const auto [skin, is_new] = scene.skins.try_emplace(object.descriptor.skin);
        if (is_new) {
            skin->second = find_skin(object, library, faults);
            remap_own_materials(skin->second, own);
        }
        for (const std::string& name : drawn_models(object)) {
            if (const SceneModel& model = scene.models.at(name); !model.is_placeholder) {
                add_remaps(object.remaps, model.model, skin->second);
            }
            for (const formats::ModelPart& part : scene.models.at(name).model.parts) {
                use(scene.material_of(object.descriptor, part), object, object.key);
            }
        }
        // Which of these a brush model needs is not known until it is built.
        for (const decl::Skin::Remap& remap : skin->second.remaps) {
            if (object.brush_model) {
                use(remap.to, object, "skin");
            }
        }
    }
}

}  // namespace

void load_models(Scene& scene, const decl::Library& library, const formats::GameFiles* files, Cache* cache,
                 InlinedBox inlined_box, Faults& faults) {
    const std::vector<OwnMaterial> own = add_models(scene, library, files, cache, inlined_box, faults);
    keep_placeholders_small(scene);
    settle_animated_objects(scene, faults);
    if (files != nullptr) {
        apply_skin_files(scene, library, *files, faults);
    }
    add_materials(scene, own, library, faults);
}

}  // namespace bspc
