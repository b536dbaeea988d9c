#include "write/bmap_chunks.hpp"

#include "write/bmap_builder.hpp"

namespace bspc {
namespace {

void add_tree(bmap::Map& map, const Chunks& chunks) {
    // Leaf 0 is all solid space, and leaf n + 1 is chunk n.
    map.leaves.emplace_back();
    for (const Chunk& chunk : chunks.list) {
        map.leaves.push_back({chunk.area, static_cast<std::int32_t>(map.leaves.size() - 1)});
    }
    const auto child = [](AreaTree::Link link) { return link >= 0 ? link : -1 - (AreaTree::contents_of(link) + 1); };
    for (const auto& [plane, front, back] : chunks.tree.nodes) {
        map.nodes.push_back({to_array(plane), {child(front), child(back)}});
    }
}

bmap::Cluster convert(const Cluster& cluster, const bmap::Map& map) {
    const bmap::Surface& surface = map.surfaces[cluster.surface];
    const bmap::Range indices{surface.indices.first + 3 * cluster.first_triangle, 3 * cluster.triangle_count};
    bmap::Cluster result{cluster.surface, indices, {surface.bounds[1], surface.bounds[0]}};
    for (const std::uint16_t index : indices.of(map.indices)) {
        const bmap::Vector& position = map.vertices[surface.vertices.first + index].position;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            result.bounds[0][axis] = std::min(result.bounds[0][axis], position[axis]);
            result.bounds[1][axis] = std::max(result.bounds[1][axis], position[axis]);
        }
    }
    return result;
}

}  // namespace

void add_chunks(bmap::Map& map, const Partition& partition) {
    add_tree(map, partition.chunks);
    const std::vector<Chunk>& chunks = partition.chunks.list;
    std::vector<std::vector<std::uint32_t>> clusters_of(chunks.size());
    for (const Cluster& cluster : partition.clusters) {
        for (const ChunkIndex chunk : cluster.chunks) {
            clusters_of[chunk].push_back(static_cast<std::uint32_t>(map.clusters.size()));
        }
        map.clusters.push_back(convert(cluster, map));
    }
    for (ChunkIndex index = 0; index < chunks.size(); ++index) {
        const Chunk& chunk = chunks[index];
        if (bmap::Range& of_area = map.areas[chunk.area].chunks; of_area.count++ == 0) {
            of_area.first = index;
        }
        map.chunks.push_back({static_cast<std::uint32_t>(chunk.area),
                              {to_array(chunk.bounds.min()), to_array(chunk.bounds.max())},
                              to_array(chunk.point),
                              BmapBuilder::append(map.chunk_clusters, clusters_of[index], std::identity{}),
                              BmapBuilder::append(map.visible_runs, partition.visible[index], std::identity{}),
                              partition.visible_triangles[index]});
    }
}

}  // namespace bspc
