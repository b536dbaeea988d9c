#include <algorithm>

#include "bmap/checks.hpp"
#include "formats/bmap_terrain.hpp"

namespace bmap {
namespace {

void check_terrain_grid(const Map& map, const Terrain& terrain) {
    const auto [columns, rows] = terrain.cells;
    require(terrain.cell_size[0] > 0 && terrain.cell_size[1] > 0 && within(terrain.heights, map.heights) &&
                std::min(columns, rows) > 0 && std::max(columns, rows) < terrain.heights.count &&
                (columns + std::uint64_t{1}) * (rows + std::uint64_t{1}) == terrain.heights.count,
            "a terrain's heights do not fill its grid");
    require(within(terrain.holes, map.terrain_holes) &&
                (terrain.holes.count == 0 || terrain.holes.count == (std::uint64_t{columns} * rows + 7) / 8),
            "a terrain's holes do not fill its grid");
    require(terrain.tiles.count == 0 ||
                terrain.tiles.count == std::uint64_t{tiles_along(terrain, 0)} * tiles_along(terrain, 1),
            "a terrain's tiles do not fill its grid");
}

void check_layer_shares(const Map& map) {
    std::size_t next_share = 0;
    std::size_t next_sample = 0;
    for (const TerrainTile& tile : map.terrain_tiles) {
        require(tile.samples_per_cell > 0 && tile.samples_per_cell <= TerrainTile::kMostSamplesPerCell,
                "a tile of terrain has too few or too many samples");
        require(takes_next(tile.shares, map.layer_shares, next_share) && tile.shares.count > 0,
                "a tile's layers are out of place");
        for (const LayerShare& share : tile.shares.of(map.layer_shares)) {
            require(share.layer < map.terrain_layers.size(), "a tile names a layer that does not exist");
            require(takes_next(share.samples, map.share_samples, next_sample) &&
                        share.samples.count == (tile.shares.count == 1 ? 0 : tile.side() * tile.side()),
                    "a layer's samples do not fill its tile");
        }
    }
    require(next_share == map.layer_shares.size(), "a layer's share is in no tile");
}

}  // namespace

void check_terrains(const Map& map) {
    std::size_t next_tile = 0;
    for (std::size_t index = 0; index < map.terrains.size(); ++index) {
        const Terrain& terrain = map.terrains[index];
        check_terrain_grid(map, terrain);
        require(takes_next(terrain.tiles, map.terrain_tiles, next_tile) &&
                    std::ranges::all_of(terrain.tiles.of(map.terrain_tiles),
                                        [&](const TerrainTile& tile) { return tile.terrain == index; }),
                "a terrain's tiles are out of place");
    }
    require(next_tile == map.terrain_tiles.size(), "a tile is in no terrain");
    check_layer_shares(map);
    for (const TerrainLayer& layer : map.terrain_layers) {
        require(layer.material < map.materials.size(), "a layer of terrain names a material that does not exist");
        require(layer.texture_size >= 1, "a layer of terrain repeats in less than a unit");
    }
    for (const Area& area : map.areas) {
        require(within_or_none(area.terrain, map.terrains), "an area names a terrain that does not exist");
    }
    for (const Surface& surface : map.surfaces) {
        require(within_or_none(surface.tile, map.terrain_tiles), "a surface names a tile that does not exist");
    }
}

}  // namespace bmap
