#pragma once

#include <vector>

#include "space/areas.hpp"
#include "surfaces/level.hpp"

namespace bspc {

/// As the .bmap has them.
struct LightBeams {
    /// For each light.
    std::vector<bmap::Range> of_light;
    std::vector<bmap::Beam> list;
    std::vector<bmap::Plane> planes;
};

/// Follows each of the map's lights through the openings of the world's portals.
LightBeams trace_light_beams(const bmap::Map& map, const Level& level, Context& context);

/// A few convex polygons that cover the portal's opening, and little of the wall: one for a doorway, and two for a pair
/// of windows with a pier between them.
std::vector<Polygon> windows_of(const AreaPortal& portal);

}  // namespace bspc
