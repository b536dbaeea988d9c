#include <fmt/format.h>

#include <algorithm>

#include "formats/bmap_baked_light.hpp"
#include "input/faults.hpp"
#include "verify/checks.hpp"

namespace bspc {

void verify_baked_light(const loader::World& world, Findings& findings) {
    const bmap::Map& map = world.map();
    const bmap::Bake* bake = bmap::bake_of(map);
    for (std::size_t index = 0; index < map.lights.size() && bake == nullptr; ++index) {
        if ((map.lights[index].flags & bmap::Light::kBaked) != 0) {
            findings.add(kBmapStructure, fmt::format("light {} is baked, but the map holds no baked light", index),
                         to_vector(map.lights[index].placement.origin));
        }
    }
    if (bake == nullptr) {
        return;
    }
    for (std::size_t index = 0; index < map.surfaces.size(); ++index) {
        const bmap::Surface& surface = map.surfaces[index];
        const bool has_lightmap = bmap::has_lightmap(map, surface);
        if (std::ranges::any_of(surface.vertices.of(map.baked_light.coordinates),
                                [&](const auto& place) { return (place[0] >= 0) != has_lightmap; })) {
            findings.add(kBmapStructure, fmt::format("only a part of surface {} has a lightmap", index),
                         to_vector(surface.origin));
        }
    }
    for (const bmap::Probe& probe : map.baked_light.probes) {
        if (const bmap::Point place = bmap::place_of(*bake, probe); world.locate(place).area < 0) {
            findings.add(kBmapStructure, fmt::format("the probe at {} is in solid space", describe(to_vector(place))),
                         to_vector(place));
        }
    }
}

}  // namespace bspc
