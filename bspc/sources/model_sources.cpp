#include "sources/model_sources.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "decl/dialect.hpp"
#include "decl/text.hpp"
#include "sources/entity_keys.hpp"
#include "sources/quake_maps.hpp"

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
    Namer(const formats::Map& map, Faults& faults) : map_(map), faults_(faults) {}

    std::string name(int entity) {
        const EntityKeys keys(map_, entity);
        std::string name(keys.text("name"));
        std::string defect;
        if (name.empty()) {
            name = fmt::format("{}{}", keys.text("classname"), entity);
            defect = map_.quake_family || EntityKeys(map_, 0).flag("forceEntityNames") ? "" : "has no name";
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
    Faults& faults_;
    std::map<std::string, int> taken_;
};

}  // namespace

Sources gather_sources(const formats::Map& map, const decl::Dialect& dialect, Faults& faults) {
    Sources sources{.world = {.parts = {{map.entities.data()}}}, .entities = {0}};
    const bool groups_join_world = dialect.func_group_is_world || EntityKeys(map, 0).flag("moveFuncGroups");
    Namer namer(map, faults);
    for (int number = 1; number < static_cast<int>(map.entities.size()); ++number) {
        const formats::MapEntity& entity = map.entities[number];
        const EntityKeys keys(map, number);
        if (is_removed(keys, map.entities[0])) {
            continue;
        }
        const Vec3 origin = keys.vector("origin").value_or(Vec3::Zero());
        if (is_part_of_world(map, number)) {
            sources.world.parts.push_back({&entity, origin});
            continue;
        }
        if (groups_join_world && keys.is_a("func_group")) {
            sources.world.parts.push_back({&entity, origin});
            if (!dialect.func_group_is_world && dialect.id != decl::DialectId::darkmod && !origin.isZero()) {
                faults.report(
                    rules::kGroupOriginLost, number, "origin",
                    fmt::format("{} drops this origin when it moves the group into the world, so collision will "
                                "not match what is drawn; ungroup it",
                                dialect.engine),
                    origin);
            }
            continue;
        }
        sources.entities.push_back(number);
        if (!entity.brushes.empty() || !entity.patches.empty()) {
            sources.brush_entities.push_back({number, namer.name(number), origin, {{&entity}}});
        }
    }
    return sources;
}

}  // namespace bspc
