#pragma once

#include <vector>

#include "geometry/polygon.hpp"

namespace bspc {

/// Pieces that cover what these do, each point once. All lie in one plane, which has that normal.
std::vector<Polygon> without_overlaps(std::vector<Polygon> pieces, const Vec3& normal);

}  // namespace bspc
