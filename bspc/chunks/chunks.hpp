#pragma once

#include <cstdint>
#include <vector>

#include "areas/area_tree.hpp"
#include "chunks/subdivision.hpp"

namespace bspc {

using ChunkIndex = std::uint32_t;
using ViewerIndex = std::uint32_t;
using SectorIndex = std::uint32_t;

/// A connected piece of one area: the unit of visibility and drawing.
struct Chunk {
    int area = 0;
    /// Visibility is found between viewers. A viewer is one chunk, or all those of a hall, which would otherwise take
    /// time in the square of their number to find that each sees every other.
    ViewerIndex viewer = 0;
    /// Of its open space.
    Box bounds;
    /// A roomy place inside it.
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

/// A sector is a connected piece of a viewer. Sight is traced through the openings between sectors, and whatever stands
/// within one is taken to hide nothing.
struct Sectors {
    std::vector<ViewerIndex> viewer_of;
    /// Every place where two of them touch, once.
    std::vector<Opening> openings;
};

struct Chunks {
    /// In order of area.
    std::vector<Chunk> list;
    /// Its leaves hold chunks in place of areas.
    AreaTree tree;
    /// For each of SubdivisionSizes::sectors_across.
    std::vector<Sectors> sectors;
};

/// `furnishings` has one for each area.
Chunks build_chunks(const AreaTree& areas, std::vector<Furnishing> furnishings, const SubdivisionSizes& sizes);

}  // namespace bspc
