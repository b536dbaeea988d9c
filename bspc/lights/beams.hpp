#pragma once

#include "level.hpp"

namespace bspc {

/// Follows each of the map's lights through the openings of the world's portals.
void add_beams(bmap::Map& map, const World& world, const Materials& materials, Faults& faults);

}  // namespace bspc
