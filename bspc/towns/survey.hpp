#pragma once

#include "towns/cost_map.hpp"
#include "towns/land.hpp"

namespace bspc::towns {

/// The cost map of a terrain, with its bridges and waypoints, and no roads yet.
CostMap survey(const Land& land);

/// Whether none of these cells of the terrain is a hole, or all but impassable.
bool is_passable(std::span<const GridIndex> cells, const Land& land);

/// The places of a cost map that are nearest to the line between two, with both of those.
std::vector<GridIndex> places_between(const GridIndex& first, const GridIndex& last);

/// A road keeps `gap` from a shape if both ends of each of its steps are this far from the shape.
double clearance_for(const Land& land, double cell, double gap);

/// The tariff of the terrain's road declaration.
inline Tariff tariff_of(const Land& land) {
    return {land.gradient(), land.plan.road.slope_cost, land.plan.road.reuse};
}

}  // namespace bspc::towns
