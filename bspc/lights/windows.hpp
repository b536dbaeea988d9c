#pragma once

#include <vector>

#include "areas/area_portals.hpp"

namespace bspc {

/// A few convex polygons that cover the portal's opening, and little of the wall: one for a doorway, and two for a pair
/// of windows with a pier between them.
std::vector<Polygon> windows_of(const AreaPortal& portal);

}  // namespace bspc
