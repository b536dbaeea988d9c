#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/vector.hpp"

namespace bspc {

struct Welded {
    /// Each is one of the input points, and no two are within the radius of each other.
    std::vector<Vec3> points;
    /// For each input point, the index of the one that stands for it, at most the radius away.
    std::vector<std::uint32_t> index_of;
};

/// Merges clusters of near points. The result does not depend on the order of the input, or on any grid.
Welded weld(std::span<const Vec3> points, double radius);

}  // namespace bspc
