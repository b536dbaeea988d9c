#pragma once

// Shapes as Recast's columns of spans. Recast has its second axis up, so its axes are the map's y, z and x.

#include <Recast.h>

#include "navigation/tile.hpp"

namespace bspc {

/// Makes the field for a tile and its border, and adds the solids and triangles.
void rasterize(rcContext& context, const TileShapes& shapes, const WalkGrid& grid, rcHeightfield& field);

void remove_floors_in_hazards(const TileShapes& shapes, const WalkGrid& grid, rcCompactHeightfield& floors);

/// Gives the floor on which the agent would touch doors a Recast area for that set of doors. Returns each area's set.
std::vector<std::vector<std::uint32_t>> mark_doors(const TileShapes& shapes, const WalkGrid& grid,
                                                   rcCompactHeightfield& floors);

}  // namespace bspc
