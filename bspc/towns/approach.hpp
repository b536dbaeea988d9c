#pragma once

#include <vector>

#include "towns/cost_map.hpp"
#include "towns/land.hpp"

namespace bspc::towns {

/// The cost map counts a wide margin round each hole, cliff and lake as impassable. From a waypoint in such a margin,
/// this finds the shortest straight way to open ground that has room for a road, and pins its places to that line.
/// Returns the places from the waypoint's own outward: only that one, if it needs no such way or has none.
std::vector<GridIndex> lay_approach(const GridIndex& waypoint, const Land& land, CostMap& map);

}  // namespace bspc::towns
