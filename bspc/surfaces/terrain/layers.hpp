#pragma once

#include <vector>

#include "surfaces/terrain/ground.hpp"

namespace bspc {

/// For each tile, row by row, the shares of the terrain's own material and of its layers.
std::vector<TileCover> cover_tiles(const PlacedTerrain& terrain, const HeightField& field, const GroundWorks& works,
                                   std::span<const Foundation> foundations);

/// For each cell, row by row, the layer that covers the most of it.
std::vector<std::uint8_t> main_layers(const HeightField& field, std::span<const TileCover> tiles);

}  // namespace bspc
