#include "write/to_bmap.hpp"

#include <algorithm>

#include "lighting/light_beams.hpp"
#include "write/bmap_chunks.hpp"
#include "write/bmap_entities.hpp"
#include "write/bmap_objects.hpp"
#include "write/bmap_surfaces.hpp"
#include "write/bmap_terrain.hpp"

namespace bspc {
namespace {

void add_areas(bmap::Map& map, const World& world, MaterialStore& materials) {
    std::vector<std::vector<std::uint32_t>> portals_of(world.tree.area_count);
    for (const AreaPortal& portal : world.portals) {
        for (const int area : {portal.front_area, portal.back_area}) {
            portals_of[area].push_back(static_cast<std::uint32_t>(map.portals.size()));
        }
        map.portals.push_back({static_cast<std::uint32_t>(portal.front_area),
                               static_cast<std::uint32_t>(portal.back_area), to_array(portal.plane),
                               BmapBuilder::append(map.portal_points, portal.polygon,
                                                   [](const Vec3& point) { return to_array(point); })});
    }
    map.surfaces = add_geometry(map, world.surfaces);
    for (std::size_t i = 0; i < map.surfaces.size(); ++i) {
        map.surfaces[i].material = materials.index_of(world.surfaces[i].material);
    }
    for (int area = 0; area < world.tree.area_count; ++area) {
        const auto own = std::ranges::equal_range(world.surfaces, area, {}, &Surface::area);
        map.areas.push_back(
            {{static_cast<std::uint32_t>(own.begin() - world.surfaces.begin()), static_cast<std::uint32_t>(own.size())},
             BmapBuilder::append(map.area_portals, portals_of[area], std::identity{})});
    }
}

/// Returns the instance of each placed object, or -1.
std::vector<std::int32_t> add_instances(bmap::Map& map, const Level& level, Faults& faults) {
    const Scene& scene = level.scene;
    std::vector<PoolEntry> entries;
    std::vector<std::int32_t> instances(scene.placed.size(), -1);
    for (std::size_t i = 0; i < instances.size(); ++i) {
        const PlacedObject& placed = scene.placed[i];
        const bmap::Object& object = map.objects[map.variants[placed.variant].object];
        // A trigger has nothing to draw or to collide with.
        const bool is_nothing = object.shape < 0 && object.bounds[0] == object.bounds[1];
        if (!placed.is_hidden && !placed.is_inlined && !is_nothing) {
            instances[i] = static_cast<std::int32_t>(entries.size());
            entries.push_back({placed.variant, static_cast<std::uint32_t>(placed.entity), placed.placement});
        }
    }
    const std::vector<PoolEntry> scattered = scatter_objects(map, level, entries, faults);
    entries.insert(entries.end(), scattered.begin(), scattered.end());
    const std::vector<std::uint32_t> instance_of = add_pools(map, entries);
    for (std::int32_t& instance : instances) {
        instance = instance < 0 ? -1 : static_cast<std::int32_t>(instance_of[instance]);
    }
    return instances;
}

}  // namespace

bmap::Map to_bmap(const Level& level, const Partition& partition, const formats::Map& source,
                  std::span<const decl::Table> tables, Cache* cache, Faults& faults) {
    BmapBuilder out;
    MaterialStore materials(out, level.materials, tables);
    add_areas(out.map, *level.world, materials);
    add_chunks(out.map, partition);
    add_terrains(out.map, *level.world, partition);
    add_objects(out, level, materials, cache);
    add_entities(out, level, add_instances(out.map, level, faults), source, materials, faults);
    add_beams(out.map, *level.world, level.materials, faults);
    return std::move(out.map);
}

}  // namespace bspc
