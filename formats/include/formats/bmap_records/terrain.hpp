#pragma once

// A compiled map's terrains: their heights, holes and layers. formats/bmap_terrain.hpp reads them.

#include "formats/bmap_records/basics.hpp"

namespace bmap {

/// The heights of a terrain's finest triangles, on a grid. A cell is halved by the diagonal between its two points
/// whose column and row add up to an even number.
struct Terrain {
    /// Under its first point, which has the least x and y.
    Point origin{};
    std::array<double, 2> cell_size{};
    std::array<std::uint32_t, 2> cells{};
    /// Of Map::heights: above the origin, for each point, in rows along x.
    Range heights;
    /// Of Map::terrain_holes: a bit for each cell, in rows along x and from each byte's lowest bit. A cell whose bit is
    /// set has no ground. Empty for a terrain without holes.
    Range holes;
    /// Of Map::terrain_tiles, in rows along x. Empty in a file from before terrain had layers.
    Range tiles;
};

/// One of the materials that cover a terrain.
struct TerrainLayer {
    std::uint32_t material = 0;
    /// The width of one repeat of the material, in units.
    float texture_size = 1;
};

/// A square of a terrain's cells, and what covers it. A tile at a far edge reaches beyond the terrain.
struct TerrainTile {
    /// The cells along its side.
    static constexpr std::uint32_t kCells = 64;
    static constexpr std::uint32_t kMostSamplesPerCell = 4;

    std::uint32_t terrain = 0;
    /// Along each side of a cell.
    std::uint32_t samples_per_cell = 1;
    /// Of Map::layer_shares: one for each layer that shows in the tile. There is at least one.
    Range shares;

    /// The samples along its side. The first and the last lie on its edges.
    [[nodiscard]] std::uint32_t side() const { return kCells * samples_per_cell + 1; }
};

/// How much of a tile one layer covers. At each sample, the tile's shares add up to 255.
struct LayerShare {
    /// Of Map::terrain_layers.
    std::uint32_t layer = 0;
    /// Of Map::share_samples, in rows along x. Empty for a layer that has the tile to itself.
    Range samples;
};

}  // namespace bmap
