#include <algorithm>

#include "bmap/checks.hpp"

namespace bmap {
namespace {

void check_descriptors(const Map& map) {
    std::size_t next_surface = map.areas.empty() ? 0 : map.areas.back().surfaces.end();
    for (const Mesh& mesh : map.meshes) {
        require(takes_next(mesh.surfaces, map.surfaces, next_surface), "a mesh's surfaces are out of place");
    }
    std::size_t next_lod = 0;
    for (const Object& object : map.objects) {
        require(takes_next(object.lods, map.lods, next_lod) && object.lods.count > 0,
                "an object's levels of detail are out of place");
        require(within_or_none(object.shape, map.shapes), "an object names a shape that does not exist");
    }
    require(std::ranges::all_of(map.lods, [&](const Lod& lod) { return lod.mesh < map.meshes.size(); }),
            "a level of detail names a mesh that does not exist");
    std::size_t next_index = 0;
    for (const Shape& shape : map.shapes) {
        require(shape.axis < 3 && within(shape.points, map.shape_points) &&
                    takes_next(shape.indices, map.shape_indices, next_index) && shape.indices.count % 3 == 0 &&
                    all_below(shape.indices.of(map.shape_indices), shape.points.count),
                "a shape's axis or triangles are out of range");
    }
    require(
        std::ranges::all_of(map.variants, [&](const Variant& variant) { return variant.object < map.objects.size(); }),
        "a variant names an object that does not exist");
}

void check_pools(const Map& map) {
    require(!map.chunks.empty() && map.pools.size() == map.chunks.size() + 1,
            "it does not have a pool for each chunk, and one more");
    std::size_t next_instance = 0;
    for (const Pool& pool : map.pools) {
        require(takes_next(pool.instances, map.instances, next_instance), "a pool's instances are out of place");
    }
    require(next_instance == map.instances.size(), "an instance is in no pool");
    // Instances share reaches, and the loader walks each one's.
    constexpr std::uint64_t kMostTouches = std::uint64_t{1} << 28;
    std::uint64_t touches = 0;
    for (const Instance& instance : map.instances) {
        require(instance.variant < map.variants.size() && instance.reach < map.reaches.size(),
                "an instance names a variant or a reach that does not exist");
        touches += map.reaches[instance.reach].count;
    }
    require(touches <= kMostTouches, "its instances touch chunks more than the limit of 268435456 times");
    std::size_t next_chunk = 0;
    for (const Range reach : map.reaches) {
        require(takes_next(reach, map.reach_chunks, next_chunk), "an instance's chunks are out of place");
    }
    require(all_below(map.reach_chunks, map.chunks.size()), "an instance reaches a chunk that does not exist");
}

}  // namespace

void check_objects(const Map& map) {
    check_descriptors(map);
    check_pools(map);
}

}  // namespace bmap
