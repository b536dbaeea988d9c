#pragma once

#include <vector>

#include "geometry/cell.hpp"

namespace bspc {

/// The outward planes of the cell grown by kSkin. Sharp edges and tips are bevelled, so that the result reaches at
/// most 2 kSkin or so beyond the cell whichever way it is turned.
std::vector<Plane> grow(const PlaneTable& planes, const Cell& cell);

/// The outward planes, square to the polygon, of its outline grown by kSkin.
std::vector<Plane> grow_outline(const Polygon& polygon, const Vec3& normal);

}  // namespace bspc
