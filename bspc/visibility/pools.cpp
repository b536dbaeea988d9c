#include "visibility/pools.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

#include "base/parallel.hpp"
#include "formats/bmap_space.hpp"
#include "geometry/vector.hpp"
#include "write/bmap_builder.hpp"

namespace bspc {
namespace {

using Chunks = std::vector<std::uint32_t>;

struct Located {
    std::uint32_t pool = 0;
    Chunks chunks;
};

bmap::Placement sized_placement(const bmap::Map& map, const PoolEntry& entry) {
    const bmap::Object& object = map.objects[map.variants[entry.variant].object];
    bmap::Placement placement = bmap::scaled(entry.placement, bmap::draw_scale(object.scale, entry.placement.origin));
    for (bmap::Vector& axis : placement.axes) {
        axis = to_floats(from_floats(axis));
    }
    return placement;
}

Located locate(const bmap::Map& map, const PoolEntry& entry) {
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
void fill(bmap::Map& map, bmap::Pool& pool, std::span<const PoolEntry> entries,
          std::span<const std::uint32_t> members) {
    if (members.empty()) {
        return;
    }
    Box origins;
    for (const std::uint32_t member : members) {
        origins.extend(to_vector(entries[member].placement.origin));
    }
    pool.origin = to_array(origins.center().array().round() + 0.0);
    Box bounds;
    for (std::size_t i = 0; i < members.size(); ++i) {
        const PoolEntry& entry = entries[members[i]];
        bmap::Instance& instance = map.instances[pool.instances.first + i];
        instance.position = to_floats(Vec3(to_vector(entry.placement.origin) - to_vector(pool.origin)));
        instance.axes = sized_placement(map, entry).axes;
        const bmap::PlacedBox box(map.objects[map.variants[entry.variant].object].bounds, pool.placement_of(instance));
        bounds.extend(to_vector(box.centre) - to_vector(box.half_size()));
        bounds.extend(to_vector(box.centre) + to_vector(box.half_size()));
    }
    pool.bounds = {to_array(bounds.min()), to_array(bounds.max())};
}

}  // namespace

std::vector<std::uint32_t> add_pools(bmap::Map& map, std::span<const PoolEntry> entries) {
    std::vector<Located> located = map_parallel(entries, [&](const PoolEntry& entry) { return locate(map, entry); });
    std::vector<std::vector<std::uint32_t>> members(map.chunks.size() + 1);
    for (std::uint32_t entry = 0; entry < entries.size(); ++entry) {
        members[located[entry].pool].push_back(entry);
    }
    const std::vector<std::uint32_t> ranks = rank_variants(map);
    for_each_index(members.size(), [&](std::size_t pool) {
        std::ranges::stable_sort(members[pool], {}, [&](std::uint32_t entry) { return ranks[entries[entry].variant]; });
    });

    std::vector<std::uint32_t> instance_of(entries.size());
    std::map<Chunks, std::uint32_t> reaches;
    map.instances.reserve(entries.size());
    for (const std::vector<std::uint32_t>& of_pool : members) {
        const bmap::Range instances = BmapBuilder::append(map.instances, of_pool, [&](std::uint32_t entry) {
            const auto [reach, is_new] = reaches.try_emplace(std::move(located[entry].chunks), map.reaches.size());
            if (is_new) {
                map.reaches.push_back(BmapBuilder::append(map.reach_chunks, reach->first, std::identity{}));
            }
            instance_of[entry] = static_cast<std::uint32_t>(map.instances.size());
            return bmap::Instance{.variant = entries[entry].variant,
                                  .reach = reach->second,
                                  .entity_number = entries[entry].entity_number};
        });
        map.pools.push_back({.instances = instances});
    }
    for_each_index(members.size(), [&](std::size_t pool) { fill(map, map.pools[pool], entries, members[pool]); });
    return instance_of;
}

}  // namespace bspc
