#include "input/describe_object.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <sstream>

#include "decl/rules.hpp"
#include "decl/spelling.hpp"
#include "decl/text.hpp"
#include "geometry/vector.hpp"
#include "input/quake/remaps.hpp"

namespace bspc {
namespace {

/// The Dark Mod's levels of detail are numbered from 1 to this.
constexpr int kMostLevels = 6;

/// Whether a `model` value is meant for a file of triangles, rather than for something that only the game can draw.
bool names_a_model_file(std::string_view model) {
    constexpr std::array kAnimated = {// id Tech 4's.
                                      ".prt", ".liquid", ".beam", ".sprite", ".fx",
                                      // Sprites, and Quake's items, which are compiled maps.
                                      ".spr", ".spr32", ".sp2", ".bsp",
                                      // The animated models of Quake and its kin.
                                      ".mdl", ".md2", ".mdr", ".mdc", ".mds", ".mdm", ".glm", ".iqm", ".iqe", ".dpm",
                                      ".zym", ".psk"};
    const std::string name = decl::to_lower(model);
    return !name.empty() && name[0] != '*' && name[0] != '_' &&
           std::ranges::none_of(kAnimated, [&](const char* ending) { return name.ends_with(ending); });
}

bool stands_still(const EntityKeys& keys) {
    constexpr std::array kClasses = {"func_static", "misc_model", "func_group", "func_wall", "light"};
    const std::string_view spawn_class = keys.text("spawnclass");
    return keys.text("bind").empty() &&
           (spawn_class == "idStaticEntity" || spawn_class == "idLight" ||
            std::ranges::any_of(kClasses, [&](const char* name) { return keys.is_a(name); }));
}

std::string to_path(std::string_view written) {
    std::string path(written);
    std::ranges::replace(path, '\\', '/');
    return path;
}

/// Returns whether the keys change anything.
bool apply_skin_keys(const EntityKeys& keys, const decl::Library& library, bool has_quake_entities,
                     SceneObject& object) {
    const bool is_md3 = decl::to_lower(object.descriptor.model).ends_with(".md3");
    const bool takes_files = is_md3 || has_quake_entities;
    const std::string_view skin = keys.text(takes_files && keys.has("_skin") ? "_skin" : "skin");
    const std::string before = object.descriptor.skin;
    if (!skin.empty() && (!takes_files || library.find(decl::DeclType::skin, skin))) {
        object.descriptor.skin = decl::canonical_name(skin);
    } else if (!object.brush_model) {
        // On a brush entity, Half-Life's `skin` is the number of its contents.
        object.skin_file = skin;
    }
    if (is_md3) {
        const double frame = keys.number(keys.has("_frame") ? "_frame" : "frame").value_or(0);
        object.frame = static_cast<std::uint32_t>(std::clamp(frame, 0.0, 1e9));
    }
    return object.descriptor.skin != before || !object.skin_file.empty() || object.frame != 0;
}

/// Returns whether the keys change anything.
bool apply_keys(const EntityKeys& keys, decl::Object& descriptor) {
    const decl::Object before = descriptor;
    if (const double distance = keys.number("hide_distance").value_or(0); distance > 0) {
        descriptor.cull_distance = to_finite_float(distance);
    }
    std::vector<decl::ObjectLod> lods;
    for (int level = 1; level <= kMostLevels; ++level) {
        const double distance = keys.number(fmt::format("lod_{}_distance", level)).value_or(0);
        if (const std::string_view model = keys.text(fmt::format("model_lod_{}", level));
            distance > 0 && !model.empty()) {
            lods.push_back({to_finite_float(distance), to_path(model)});
        }
    }
    if (!lods.empty()) {
        std::ranges::stable_sort(lods, {}, &decl::ObjectLod::distance);
        descriptor.lods = std::move(lods);
    }
    return descriptor.cull_distance != before.cull_distance || descriptor.lods != before.lods;
}

/// Returns whether the keys ask for anything.
bool read_clip_keys(const EntityKeys& keys, ClipChoice& choice) {
    choice.clips = {std::string(keys.text("start_anim")), std::string(keys.text("anim_blend"))};
    choice.baked = clips_to_bake(keys);
    if (const std::string_view clip = keys.text("anim"); !clip.empty()) {
        (choice.clips[0].empty() ? choice.clips[0] : choice.baked.emplace_back()) = clip;
    }
    if (!choice.clips[1].empty()) {
        choice.blend = static_cast<float>(std::clamp(keys.number("anim_blend_share").value_or(0.5), 0.0, 1.0));
    }
    return !choice.clips[0].empty() || !choice.clips[1].empty() || !choice.baked.empty();
}

}  // namespace

std::vector<std::string> clips_to_bake(const EntityKeys& keys) {
    const std::string_view text = keys.text("bake_clips");
    if (text.empty()) {
        return {};
    }
    std::istringstream names{std::string(text)};
    return {std::istream_iterator<std::string>(names), std::istream_iterator<std::string>()};
}

ObjectDescriber::ObjectDescriber(const decl::Library& library, const ModelSources& sources, Faults& faults)
    : library_(library), sources_(sources), faults_(faults) {
    for (std::size_t index = 0; index < sources.brush_entities.size(); ++index) {
        brush_models_.emplace(decl::to_lower(sources.brush_entities[index].name), index);
    }
}

bool ObjectDescriber::reads(std::string_view key) {
    constexpr std::array<std::string_view, 19> kKeys = {
        "classname",  "model",       "object",           "skin",          "bind",
        "solid",      "noclipmodel", "spawnclass",       "hide_distance", "spawnflags",
        "noshadows",  "_skin",       "_frame",           "frame",         "anim",
        "start_anim", "anim_blend",  "anim_blend_share", "bake_clips"};
    return std::ranges::any_of(kKeys, [&](std::string_view own) { return decl::equals_ignoring_case(key, own); }) ||
           decl::starts_with_ignoring_case(key, "lod_") || decl::starts_with_ignoring_case(key, "model_lod_") ||
           decl::starts_with_ignoring_case(key, "_remap");
}

SceneObject ObjectDescriber::declared(std::string_view name, int entity, std::string_view key) {
    const auto [entry, is_new] = declared_.try_emplace(decl::canonical_name(name));
    if (is_new) {
        decl::Lookup<decl::Object> lookup = library_.object(name);
        if (lookup.status != decl::Status::declared) {
            const bool is_broken = lookup.status == decl::Status::broken;
            faults_.report(
                decl::rules::kUnknownObject, entity, key,
                fmt::format("the object '{}' {}, so a box takes its place{}", name,
                            is_broken ? "has an error in its declaration" : "is not declared",
                            is_broken ? "" : decl::did_you_mean(library_.nearest_name(decl::DeclType::object, name))));
            faults_.explain_with(lookup.diagnostics);
        }
        entry->second = std::move(lookup.value);
        entry->second.name = entry->first;
    }
    return {.descriptor = entry->second, .entity = entity, .key = std::string(key)};
}

std::optional<SceneObject> ObjectDescriber::describe(int entity, const EntityKeys& keys) {
    SceneObject object{.entity = entity, .key = "model"};
    const std::string_view model = keys.text("model");
    const auto own = std::ranges::lower_bound(sources_.brush_entities, entity, {}, &ModelSource::entity);
    if (own != sources_.brush_entities.end() && own->entity == entity) {
        object.brush_model = own - sources_.brush_entities.begin();
    } else if (const std::string_view name = keys.text("object"); !name.empty()) {
        object = declared(name, entity, "object");
    } else if (const auto other = brush_models_.find(decl::to_lower(model)); other != brush_models_.end()) {
        object.brush_model = other->second;
    } else if (const auto animated = library_.find(decl::DeclType::model, model)) {
        object.descriptor.model = animated->name;
    } else if (names_a_model_file(model) && model != keys.text("name")) {
        object.descriptor.model = to_path(model);
    } else {
        return std::nullopt;
    }

    decl::Object& descriptor = object.descriptor;
    if (descriptor.name.empty()) {
        descriptor.mobile = !stands_still(keys);
        const bool is_solid = keys.number("solid").value_or(1) != 0 && !keys.flag("noclipmodel");
        const auto shape = descriptor.mobile ? decl::CollisionShape::hull : decl::CollisionShape::mesh;
        descriptor.collision = is_solid && !object.brush_model ? shape : decl::CollisionShape::none;
        object.contents = class_contents_of(keys, is_solid, sources_.has_quake_entities);
    }
    object.casts_shadows = !keys.flag("noshadows");
    const bool is_reskinned = apply_skin_keys(keys, library_, sources_.has_quake_entities, object);
    const bool names_clips = read_clip_keys(keys, object.clip_choice);
    if (apply_keys(keys, descriptor) || is_reskinned || names_clips || !object.casts_shadows) {
        descriptor.name.clear();
    }
    if (sources_.has_quake_entities && !object.brush_model) {
        object.remaps = read_remaps(entity, faults_);
    }
    if (!object.remaps.empty()) {
        descriptor.name.clear();
        // No declared skin has a capital in its name.
        descriptor.skin = fmt::format("Remap {}", entity);
    }
    return object;
}

}  // namespace bspc
