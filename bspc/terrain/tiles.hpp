#pragma once

#include <vector>

#include "areas/area_tree.hpp"
#include "surfaces/surfaces.hpp"
#include "terrain/quadtree.hpp"

namespace bspc {

struct TileLevel {
    /// The most that its heights may be off.
    double error = 0;
    std::vector<GridTriangle> triangles;
};

struct Tile {
    /// The finest first.
    std::vector<TileLevel> levels;
};

/// Carves the tiles into surfaces, which meet without cracks at any mix of levels. A triangle is cut only where it
/// reaches into two areas, and a tile has coarser levels only where it is in one.
std::vector<Surface> tile_surfaces(const HeightField& field, std::span<const Tile> tiles, const AreaTree& tree,
                                   MaterialId material, double texture_size);

}  // namespace bspc
