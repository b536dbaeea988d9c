#pragma once

// Terrain for the formats that give a triangle one material and one set of texture coordinates: the .proc and glTF.

#include <vector>

#include "surfaces/level.hpp"

namespace bspc {

/// Divides a tile's surface by the layer of each triangle's cell, and projects the material on each triangle from above
/// or from the side that it faces. `layers` has a layer for each of the field's cells.
std::vector<Surface> unblend(const Surface& tile, const HeightField& field, std::span<const std::uint8_t> layers,
                             const decl::Terrain& declaration, const Materials& materials);

/// A copy of the map in which the areas have Grounds::unblended in place of their tiles, with the same lightmap. Only
/// its areas' surfaces are fit to be drawn, since its clusters still name the tiles.
bmap::Map with_unblended_ground(bmap::Map map, const Level& level);

}  // namespace bspc
