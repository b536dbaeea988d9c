#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "space/area_tree.hpp"
#include "surfaces/surfaces.hpp"
#include "visibility/subdivision.hpp"

namespace bspc {

using ChunkGroupIndex = std::uint32_t;
using SectorIndex = std::uint32_t;

/// A connected piece of one area: the unit of visibility and drawing.
struct Chunk {
    AreaId area{};
    /// Visibility is found between groups. A group is one chunk, or all those of a hall, which would otherwise take
    /// time in the square of their number to find that each sees every other.
    ChunkGroupIndex group = 0;
    /// Of its open space.
    Box bounds;
    /// The centre of its largest leaf.
    Vec3 point = Vec3::Zero();
};

/// All the ways from one sector to another that lie in one plane.
struct Opening {
    SectorIndex from = 0;
    SectorIndex to = 0;
    /// Faces `to`.
    Plane plane;
    Box bounds;
    /// Points whose convex hull holds it. Empty on an axial plane, where the bounds serve.
    std::vector<Vec3> outline;
};

/// A sector is a connected piece of a group. Sight is traced through the openings between sectors, and whatever stands
/// within one is taken to hide nothing.
struct Sectors {
    std::vector<ChunkGroupIndex> group_of;
    /// Every place where two of them touch, once.
    std::vector<Opening> openings;
};

struct Chunks {
    /// In order of area.
    std::vector<Chunk> list;
    ChunkTree tree;
    /// One division into sectors for each of SubdivisionSizes::sectors_across.
    std::vector<Sectors> sectors;
};

/// `details` has one for each area.
Chunks build_chunks(const AreaTree& areas, std::vector<AreaDetail> details, const SubdivisionSizes& sizes);

/// A run of one surface's triangles that all touch the same chunks.
struct Cluster {
    std::uint32_t surface = 0;
    std::uint32_t first_triangle = 0;
    std::uint32_t triangle_count = 0;
    /// Ascending, and all in the surface's area.
    std::vector<ChunkId> chunks;
};

struct Clusters {
    /// In the order of the surfaces.
    std::vector<Cluster> list;
    /// For each surface, its triangles in the order of its clusters.
    std::vector<std::vector<Triangle>> triangles;
};

/// `reach_of` says how far from its vertices a surface may be drawn. One that has a reach is drawn whole, with every
/// chunk of its area that is so near.
Clusters cluster_triangles(std::span<const Surface> surfaces, const Chunks& chunks,
                           const std::function<double(const Surface&)>& reach_of);

}  // namespace bspc
