#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "geometry/outline.hpp"
#include "geometry/point_index.hpp"

namespace bspc {

// Constrained Delaunay triangulation: points go in by Lawson's flips, and edges are recovered as in Sloan,
// "A fast algorithm for generating constrained Delaunay triangulations" (1993). Every test is exact.

using Triangle = std::array<std::uint32_t, 3>;

struct GridPoint {
    std::int64_t x = 0;
    std::int64_t y = 0;

    bool operator==(const GridPoint&) const = default;
};

/// The largest coordinate for which the in-circle test fits 128 bits.
constexpr std::int64_t kGridLimit = std::int64_t{1} << 26;

struct DelaunayResult {
    /// Counter-clockwise, covering the points that the outline winds round at least once.
    std::vector<Triangle> triangles;
    /// Set in place of triangles: the indices of two edges that cross, or of one that runs through the other's end.
    std::optional<std::array<std::size_t, 2>> conflict;
};

/// Adds no points. It is fastest when neighbours on the outline are neighbours in `points`.
DelaunayResult constrained_delaunay(std::span<const GridPoint> points, const Outline& outline);

/// The same in a fraction of the time, for the usual outline: one short loop, through the points in their order, that
/// some axis sweeps in one piece. Nothing for any other, and for a few of those.
std::optional<std::vector<Triangle>> delaunay_of_monotone_loop(std::span<const GridPoint> points,
                                                               const Outline& outline);

/// Fills an outline, holes and all, with well-shaped triangles that are counter-clockwise about `normal`. It uses every
/// point of the outline and no other. Where edges cross, the one that needs to move least bends round the other's end.
std::vector<Triangle> triangulate(Outline outline, std::span<const Vec3> points, const Vec3& normal);

/// Leaves no indexed point within `radius` of an edge that two of the triangles share, as where a column stands on a
/// floor's diagonal. The edge is flipped if the other diagonal is clear, and else split at the point. The triangles are
/// counter-clockwise about `normal`, and stay so: a point that would fold one over is left. Their outline does not
/// change. `nearby` is of that outline, index and radius.
void clear_diagonals(std::vector<Triangle>& triangles, std::span<const Vec3> points, NearbyPoints& nearby,
                     const PointIndex& index, double radius, const Vec3& normal);

}  // namespace bspc
