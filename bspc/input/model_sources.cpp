#include "input/model_sources.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_map>

#include "decl/dialect.hpp"
#include "decl/text.hpp"
#include "input/entity_keys.hpp"

namespace bspc {
namespace {

bool is_removed(const EntityKeys& keys, const formats::MapEntity& world) {
    return std::ranges::any_of(world.properties, [&](const formats::MapEntity::Property& property) {
        return decl::starts_with_ignoring_case(property.key, "removeEntities") && keys.is_a(property.value);
    });
}

/// Gives each brush entity a model name that no other has.
class Namer {
public:
    Namer(const Input& input, Faults& faults)
        : map_(input.map()), names_matter_(input.conventions->names_matter), faults_(faults) {}

    std::string name(int entity) {
        const EntityKeys keys(map_, entity);
        std::string name(keys.text("name"));
        std::string defect;
        if (name.empty()) {
            name = fmt::format("{}{}", keys.text("classname"), entity);
            defect = !names_matter_ || EntityKeys(map_, 0).flag("forceEntityNames") ? "" : "has no name";
        }
        if (decl::starts_with_ignoring_case(name, "_area")) {
            name.insert(0, "entity");
            defect = "has a name that starts with '_area', like the world's own models";
        }
        while (!taken_.try_emplace(decl::to_lower(name), entity).second) {
            if (defect.empty()) {
                defect = fmt::format("has the same name as entity {}", taken_.at(decl::to_lower(name)));
            }
            name += fmt::format("_{}", entity);
        }
        if (!defect.empty()) {
            faults_.report(rules::kModelName, entity, "name",
                           fmt::format("this brush entity {}, so its model is called '{}' and an engine will not find "
                                       "it; give it a name of its own",
                                       defect, name));
        }
        return name;
    }

private:
    const formats::Map& map_;
    bool names_matter_;
    Faults& faults_;
    std::map<std::string, int> taken_;
};

}  // namespace

ModelSources gather_sources(const Input& input, const decl::Dialect& dialect, Faults& faults) {
    const formats::Map& map = input.map();
    const Conventions& conventions = *input.conventions;
    ModelSources sources{
        .world = {.parts = {{map.entities.data(), Vec3::Zero(), read_face_style(input, 0, EntityRole::own)}}},
        .entities = {0},
        .rotation_beats_scale = conventions.rotation_beats_scale,
        .has_quake_entities = conventions.has_quake_entities};
    const bool groups_join_world = dialect.func_group_is_world || EntityKeys(map, 0).flag("moveFuncGroups");
    Namer namer(input, faults);
    for (int number = 1; number < static_cast<int>(map.entities.size()); ++number) {
        const formats::MapEntity& entity = map.entities[number];
        const EntityKeys keys(map, number);
        // The engine adds the extra entities after it has removed any.
        if (is_removed(keys, map.entities[0]) && !map.is_included(entity.span)) {
            continue;
        }
        const Vec3 origin = keys.vector("origin").value_or(Vec3::Zero());
        EntityRole role = role_of(keys, conventions);
        if (role == EntityRole::own && groups_join_world && keys.is_a("func_group")) {
            role = EntityRole::group;
        }
        if (role == EntityRole::group && conventions.groups_lose_origin && !origin.isZero()) {
            faults.report(rules::kGroupOriginLost, number, "origin",
                          fmt::format("{} drops this origin when it moves the group into the world, so collision will "
                                      "not match what is drawn; ungroup it",
                                      dialect.engine),
                          origin);
        }
        if (role == EntityRole::own || role == EntityRole::areaportal) {
            sources.entities.push_back(number);
        }
        if (role != EntityRole::own) {
            sources.world.parts.push_back({&entity, origin, read_face_style(input, number, role)});
        } else if (entity.has_primitives()) {
            const ModelSource::Part part{&entity, Vec3::Zero(), read_face_style(input, number, role)};
            sources.brush_entities.push_back({number, namer.name(number), origin, {part}});
        }
    }
    return sources;
}

void report_duplicate_names(const Input& input, std::span<const int> entities, Faults& faults) {
    if (!input.conventions->names_matter) {
        return;
    }
    const formats::Map& map = input.map();
    std::unordered_map<std::string, int> owners;
    for (const int entity : entities) {
        const EntityKeys keys(map, entity);
        const auto [owner, is_new] = owners.try_emplace(decl::to_lower(keys.text("name")), entity);
        const formats::MapEntity& first = map.entities[owner->second];
        if (!is_new && !owner->first.empty() && !(first.has_primitives() && map.entities[entity].has_primitives())) {
            const auto [source, span] = map.place_of(first.span);
            faults.report(rules::kDuplicateEntityName, entity, "name",
                          fmt::format("entity {} (line {}) is also called '{}', and an engine will not load the map; "
                                      "rename one of them",
                                      owner->second, source.locate(span.offset).line, keys.text("name")),
                          keys.vector("origin"));
        }
    }
}

}  // namespace bspc
