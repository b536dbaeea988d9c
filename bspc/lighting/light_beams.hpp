#pragma once

#include <vector>

#include "pipeline/level.hpp"
#include "space/areas.hpp"

namespace bspc {

/// Follows each of the map's lights through the openings of the world's portals.
void add_beams(bmap::Map& map, const World& world, const Materials& materials, Faults& faults);

/// A few convex polygons that cover the portal's opening, and little of the wall: one for a doorway, and two for a pair
/// of windows with a pier between them.
std::vector<Polygon> windows_of(const AreaPortal& portal);

}  // namespace bspc
