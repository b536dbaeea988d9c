#include "input/materials.hpp"

#include "input/entity_keys.hpp"

namespace bspc {

std::vector<Seed> find_seeds(const Input& input, std::span<const int> entities, const Materials& materials,
                             Faults& faults) {
    const formats::Map& map = input.map();
    const Flooding& flooding = input.conventions->flooding;
    std::vector<Seed> seeds;
    for (const int entity : entities) {
        const EntityKeys keys(map, entity, &faults);
        const std::optional<Vec3> origin = keys.vector("origin");
        // The engines honour noFlood whatever its value.
        if (entity == 0 || !origin || keys.has("noFlood")) {
            continue;
        }
        // A sun's beam may start outside the map, and a fog volume's middle may be anywhere.
        if (const auto light = materials.of_light.find(entity);
            light != materials.of_light.end() &&
            (!keys.text("light_start").empty() || materials[light->second].fog_light)) {
            continue;
        }
        if (flooding.reads_nofill && (keys.flag("_nofill") || keys.flag("_lightgrid_hint"))) {
            continue;
        }
        const bool is_pivot = map.entities[entity].has_primitives();
        if (!is_pivot || flooding.pivots != Pivots::ignored) {
            seeds.push_back({entity, *origin + flooding.lift * Vec3::UnitZ(),
                             (is_pivot && flooding.pivots == Pivots::may_be_outside) ||
                                 (origin->isZero() && flooding.zero_may_be_outside)});
        }
    }
    return seeds;
}

}  // namespace bspc
