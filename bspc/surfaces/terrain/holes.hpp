#pragma once

#include "surfaces/terrain/height_field.hpp"

namespace bspc {

/// Takes the ground from the cells whose middles are in the rectangle. Returns how many those are.
std::size_t cut_hole(HeightField& field, const Foundation& rectangle);

/// The same for the cells whose middles are dark in the terrain's `holeMap`.
void cut_mapped_holes(HeightField& field, const PlacedTerrain& terrain);

}  // namespace bspc
