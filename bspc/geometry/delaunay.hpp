#pragma once

// Constrained Delaunay triangulation: points go in by Lawson's flips, and edges are recovered as in Sloan,
// "A fast algorithm for generating constrained Delaunay triangulations" (1993). Every test is exact.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "geometry/outline.hpp"

namespace bspc {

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

}  // namespace bspc
