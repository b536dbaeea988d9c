#pragma once

#include <functional>
#include <span>
#include <vector>

#include "chunks/chunks.hpp"
#include "surfaces/surfaces.hpp"

namespace bspc {

/// A run of one surface's triangles that all touch the same chunks.
struct Cluster {
    std::uint32_t surface = 0;
    std::uint32_t first_triangle = 0;
    std::uint32_t triangle_count = 0;
    /// Ascending, and all in the surface's area.
    std::vector<ChunkIndex> chunks;
};

/// Puts each surface's triangles in the order of their clusters, which are returned in the order of the surfaces.
/// A backdrop is drawn with every chunk of its area.
std::vector<Cluster> cluster_triangles(std::span<Surface> surfaces, const Chunks& chunks,
                                       const std::function<bool(const Surface&)>& is_backdrop);

}  // namespace bspc
