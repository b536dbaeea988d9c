#include "sources/seeds.hpp"

#include "sources/entity_keys.hpp"

namespace bspc {

std::vector<Seed> find_seeds(const formats::Map& map, std::span<const int> entities, const Materials& materials,
                             Faults& faults) {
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
        if (!map.quake_family) {
            seeds.push_back({entity, *origin});
        } else if (map.entities[entity].brushes.empty() && map.entities[entity].patches.empty() &&
                   !keys.flag("_nofill")) {
            // Quake's compilers raise the origin off the floor, and let a door's pivot stand anywhere.
            seeds.push_back({entity, *origin + Vec3::UnitZ()});
        }
    }
    return seeds;
}

}  // namespace bspc
