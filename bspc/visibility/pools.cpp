#include "visibility/pools.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

#include "base/parallel.hpp"
#include "base/records.hpp"
#include "formats/bmap_space.hpp"
#include "geometry/vector.hpp"

namespace bspc {
namespace {

using ChunkList = std::vector<std::uint32_t>;

struct Located {
    std::uint32_t pool = 0;
    ChunkList chunks;
};

bmap::Placement sized_placement(const bmap::Map& map, const PoolEntry& entry) {
    const bmap::Object& object = map.objects[map.variants[entry.variant].object];
    bmap::Placement placement = bmap::scaled(entry.placement, bmap::draw_scale(object.scale, entry.placement.origin));
    for (bmap::Vector& axis : placement.axes) {
        axis = to_floats(from_floats(axis));
    }
    return placement;
}

Located locate_entry(const bmap::Map& map, const PoolEntry& entry) {
    const bmap::Object& object = map.objects[map.variants[entry.variant].object];
    Located located;
    const std::uint32_t home = bmap::find_chunks(map, {object.bounds, sized_placement(map, entry)}, located.chunks);
    located.pool = (object.flags & bmap::Object::kMobile) != 0 ? static_cast<std::uint32_t>(map.chunks.size()) : home;
    return located;
}

/// For each variant, its place in the order of material and then mesh.
std::vector<std::uint32_t> rank_variants(const bmap::Map& map) {
    std::vector<std::uint32_t> order(map.variants.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::sort(order, {}, [&](std::uint32_t variant) {
        const std::uint32_t mesh = map.lods[map.objects[map.variants[variant].object].lods.first].mesh;
        const auto surfaces = map.meshes[mesh].surfaces.of(map.surfaces);
        return std::tuple{surfaces.empty() ? 0 : surfaces.front().material, mesh, variant};
    });
    std::vector<std::uint32_t> ranks(order.size());
    for (std::uint32_t rank = 0; rank < order.size(); ++rank) {
        ranks[order[rank]] = rank;
    }
    return ranks;
}

/// Sets the pool's origin and bounds, and its instances' transforms.
void place_instances(const bmap::Map& map, bmap::Pool& pool, std::span<bmap::Instance> instances,
                     std::span<const PoolEntry> entries, std::span<const std::uint32_t> members) {
    if (members.empty()) {
        return;
    }
    const Box origins =
        bounds_of_all(members, [&](auto member) { return to_vector(entries[member].placement.origin); });
    pool.origin = to_array(origins.center().array().round() + 0.0);
    Box bounds;
    for (std::size_t i = 0; i < members.size(); ++i) {
        const PoolEntry& entry = entries[members[i]];
        bmap::Instance& instance = instances[pool.instances.first + i];
        instance.position = to_floats(Vec3(to_vector(entry.placement.origin) - to_vector(pool.origin)));
        instance.axes = sized_placement(map, entry).axes;
        const bmap::PlacedBox box(map.objects[map.variants[entry.variant].object].bounds, pool.placement_of(instance));
        bounds.extend(to_vector(box.centre) - to_vector(box.half_size()));
        bounds.extend(to_vector(box.centre) + to_vector(box.half_size()));
    }
    pool.bounds = {to_array(bounds.min()), to_array(bounds.max())};
}

}  // namespace

std::vector<PoolEntry> entries_of_entities(const bmap::Map& map, const Scene& scene) {
    std::vector<PoolEntry> entries;
    for (const PlacedObject& placed : scene.placed) {
        const bmap::Object& object = map.objects[map.variants[placed.variant].object];
        const bool is_nothing = object.shape < 0 && object.body < 0 && object.bounds[0] == object.bounds[1];
        if (!placed.is_hidden && !placed.is_inlined && !is_nothing) {
            entries.push_back({placed.variant, static_cast<std::uint32_t>(placed.entity), placed.placement});
        }
    }
    return entries;
}

Pools build_pools(const bmap::Map& map, std::span<const PoolEntry> placed, std::span<const PoolEntry> scattered) {
    std::vector<PoolEntry> entries(placed.begin(), placed.end());
    entries.insert(entries.end(), scattered.begin(), scattered.end());
    std::vector<Located> located =
        map_parallel(entries, [&](const PoolEntry& entry) { return locate_entry(map, entry); });
    std::vector<std::vector<std::uint32_t>> members(map.chunks.size() + 1);
    for (std::uint32_t entry = 0; entry < entries.size(); ++entry) {
        members[located[entry].pool].push_back(entry);
    }
    const std::vector<std::uint32_t> ranks = rank_variants(map);
    for_each_index(members.size(), [&](std::size_t pool) {
        std::ranges::stable_sort(members[pool], {}, [&](std::uint32_t entry) { return ranks[entries[entry].variant]; });
    });

    Pools pools;
    pools.instance_of_entity.assign(placed.empty() ? 0 : placed.back().entity_number + 1, -1);
    pools.instance_of_scattered.resize(scattered.size());
    std::map<ChunkList, std::uint32_t> reaches;
    pools.instances.reserve(entries.size());
    for (const std::vector<std::uint32_t>& of_pool : members) {
        const bmap::Range instances = append(pools.instances, of_pool, [&](std::uint32_t entry) {
            const auto [reach, is_new] = reaches.try_emplace(std::move(located[entry].chunks), pools.reaches.size());
            if (is_new) {
                pools.reaches.push_back(append(pools.reach_chunks, reach->first, std::identity{}));
            }
            if (entry < placed.size()) {
                pools.instance_of_entity[placed[entry].entity_number] =
                    static_cast<std::int32_t>(pools.instances.size());
            } else {
                pools.instance_of_scattered[entry - placed.size()] = static_cast<std::uint32_t>(pools.instances.size());
            }
            return bmap::Instance{.variant = entries[entry].variant,
                                  .reach = reach->second,
                                  .entity_number = entries[entry].entity_number};
        });
        pools.list.push_back({.instances = instances});
    }
    for_each_index(members.size(), [&](std::size_t pool) {
        place_instances(map, pools.list[pool], pools.instances, entries, members[pool]);
    });
    return pools;
}

}  // namespace bspc
