#include <fmt/format.h>

#include <algorithm>

#include "geometry/tolerances.hpp"
#include "input/faults.hpp"
#include "space/area_tree.hpp"
#include "verify/checks.hpp"

namespace bspc {
namespace {

/// A triangle is in the space this far before it: more than it can have moved, and less than a chunk reaches.
constexpr double kLift = 1.0 / 32;
static_assert(kSnap < kLift && kLift < kTouching);

ChunkTree chunk_tree(const bmap::Map& map) {
    const auto link = [&](std::int32_t child) {
        const std::int32_t chunk = child < 0 ? map.leaves[-1 - child].chunk : -1;
        return child >= 0 ? child : (chunk < 0 ? ChunkTree::kSolidLeaf : ChunkTree::leaf(ChunkId(chunk)));
    };
    ChunkTree tree{.root = 0};
    for (const bmap::Node& node : map.nodes) {
        tree.nodes.push_back({to_plane(node.plane), link(node.children[0]), link(node.children[1])});
    }
    return tree;
}

}  // namespace

Polygon triangle_at(const bmap::Map& map, const bmap::Surface& surface, std::uint32_t index) {
    Polygon triangle;
    for (const std::uint16_t corner : bmap::Range{index, 3}.of(map.indices)) {
        const auto [x, y, z] = map.vertices[surface.vertices.first + corner].position;
        triangle.emplace_back(to_vector(surface.origin) + Vec3(x, y, z));
    }
    return triangle;
}

void verify_triangles(const bmap::Map& map, Findings& findings) {
    const ChunkTree tree = chunk_tree(map);
    std::vector<std::vector<ChunkId>> chunks_of(map.clusters.size());
    for (std::size_t chunk = 0; chunk < map.chunks.size(); ++chunk) {
        for (const std::uint32_t cluster : map.chunks[chunk].clusters.of(map.chunk_clusters)) {
            chunks_of[cluster].push_back(ChunkId(chunk));
        }
    }
    for (std::size_t index = 0; index < map.clusters.size(); ++index) {
        const bmap::Cluster& cluster = map.clusters[index];
        if (cluster.coarser >= 0) {
            chunks_of[cluster.coarser] = chunks_of[index];
        }
        for (std::uint32_t at = cluster.indices.first; at < cluster.indices.end(); at += 3) {
            Polygon triangle = triangle_at(map, map.surfaces[cluster.surface], at);
            const Vec3 normal = normal_of(triangle);
            for (Vec3& corner : triangle) {
                corner += kLift * normal;
            }
            for (const auto& [chunk, part] : carve(tree, triangle, normal, {})) {
                const std::uint32_t area = map.chunks[chunk].area;
                const bmap::Range own = map.areas[area].surfaces;
                const Vec3 centre = centre_of(part);
                if (cluster.surface >= own.first && cluster.surface < own.end()) {
                    // The lift takes the edge of a sloping tile into the next one's chunk.
                    if (!std::ranges::binary_search(chunks_of[index], chunk) &&
                        (map.areas[area].terrain < 0 || is_wider_than_a_hairline({&part, 1}))) {
                        findings.add(kTriangleNotListed,
                                     fmt::format("a triangle of surface {} lies in chunk {} at {}, but that chunk does "
                                                 "not draw it",
                                                 cluster.surface, chunk, describe(centre)),
                                     centre);
                    }
                } else if (is_wider_than_a_hairline({&part, 1})) {
                    findings.add(kTriangleSpansAreas,
                                 fmt::format("a triangle of surface {} reaches out of its area, into area {} at {}",
                                             cluster.surface, area, describe(centre)),
                                 centre);
                }
            }
        }
    }
}

}  // namespace bspc
