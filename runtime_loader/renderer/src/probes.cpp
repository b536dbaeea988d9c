#include "probes.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace renderer {
namespace {

bmap::AmbientCube summed(const bmap::ProbeLight& light) {
    bmap::AmbientCube cube{};
    for (std::size_t side = 0; side < cube.size(); ++side) {
        std::ranges::transform(light.direct[side], light.bounced[side], cube[side].begin(), std::plus{});
    }
    return cube;
}

PackedCube packed(const bmap::AmbientCube& light) {
    PackedCube cube{};
    for (std::size_t side = 0; side < cube.size(); ++side) {
        cube[side / 2 + 3 * (side % 2)] = bmap::pack_light(light[side]);
    }
    return cube;
}

/// The middle of a large model is in the model's own shadow, or has no probe at all. So each side takes the light at
/// its own end of the box, where that is brighter and no wall is between.
bmap::AmbientCube light_on_box(const bmap::Map& map, const bmap::PlacedBox& box, bmap::StyleBrightnesses styles) {
    const std::optional<bmap::ProbeLight> middle = bmap::sample_probes(map, box.centre, styles);
    bmap::AmbientCube cube = summed(middle.value_or(bmap::ProbeLight{}));
    const bmap::Point half_size = box.half_size();
    const double spacing = bmap::bake_of(map)->probe_spacing;
    bmap::Probe unhindered;
    unhindered.clearance.fill(std::numeric_limits<std::uint16_t>::max());
    const bool is_in_open = bmap::locate(map, box.centre).area >= 0;
    const auto brightness = [](const bmap::Rgb& light) { return std::reduce(light.begin(), light.end()); };
    for (std::size_t side = 0; side < cube.size(); ++side) {
        if (middle && 2 * half_size[side / 2] <= spacing) {
            continue;
        }
        // A model with no probe at its middle may be sunk in the ground, so its ends are sought further out.
        const double reach = half_size[side / 2] + (middle ? 0 : spacing / 2);
        bmap::Point end = box.centre;
        end[side / 2] += side % 2 == 0 ? reach : -reach;
        if (is_in_open && !bmap::is_in_sight(map, unhindered, box.centre, end)) {
            continue;
        }
        if (const std::optional<bmap::ProbeLight> light = bmap::sample_probes(map, end, styles)) {
            cube[side] = std::ranges::max({cube[side], summed(*light)[side]}, {}, brightness);
        }
    }
    return cube;
}

}  // namespace

void Probes::set_styles(bmap::StyleBrightnesses brightnesses) {
    brightnesses_.assign(brightnesses.begin(), brightnesses.end());
    of_instances_.clear();
    of_surfaces_.clear();
}

PackedCube Probes::at_instance(loader::InstanceId instance) {
    if (map_.baked_light.probes.empty()) {
        return {};
    }
    const bmap::PlacedBox box(map_.objects[world_.object_of(instance)].bounds, world_.placement_of(instance));
    return at(box, of_instances_, instance.index);
}

PackedCube Probes::at_world_surface(std::uint32_t surface) {
    const bmap::Surface& stored = map_.surfaces[surface];
    if (map_.baked_light.probes.empty() || bmap::has_lightmap(map_, stored)) {
        return {};
    }
    return at(bmap::PlacedBox(stored.bounds, {stored.origin}), of_surfaces_, surface);
}

PackedCube Probes::at(const bmap::PlacedBox& box, std::vector<std::optional<Sample>>& kept, std::size_t index) const {
    kept.resize(std::max(kept.size(), index + 1));
    std::optional<Sample>& sample = kept[index];
    if (!sample || sample->place != box.centre) {
        sample = {box.centre, packed(light_on_box(map_, box, brightnesses_))};
    }
    return sample->light;
}

PackedCube light_of(const bmap::Probe& probe) {
    bmap::ProbeLight light;
    std::ranges::transform(probe.direct, light.direct.begin(), bmap::unpack_light);
    std::ranges::transform(probe.bounced, light.bounced.begin(), bmap::unpack_light);
    return packed(summed(light));
}

}  // namespace renderer
