#pragma once

// The geometry and the limits of a compiled map's navigation meshes. Drawing one needs nothing more than this.

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "formats/bmap.hpp"

namespace bmap {

inline constexpr std::size_t kMostNavigationMeshes = 16;
/// Along x or y.
inline constexpr std::uint32_t kMostTilesAcross = 4096;
inline constexpr std::uint32_t kMostNavigationTiles = 1 << 16;
inline constexpr std::uint32_t kMostPolygonsInTile = 4096;
inline constexpr std::uint32_t kMostPointsInTile = 0xfffe;

/// Whether Detour can number a mesh's polygons: it has 22 bits for a tile and a polygon within it.
constexpr bool has_few_enough_polygons(std::uint32_t tiles, std::uint32_t most_in_a_tile) {
    return tiles <= kMostNavigationTiles && most_in_a_tile <= kMostPolygonsInTile &&
           std::uint64_t{std::bit_ceil(tiles)} * std::bit_ceil(most_in_a_tile) <= 1U << 22U;
}

/// In units.
inline double tile_size(const NavigationMesh& mesh) {
    return double{mesh.cell_size} * NavigationTile::kCells;
}

/// Add this to one of the tile's points for its place in the world.
inline Point origin_of(const NavigationMesh& mesh, const NavigationTile& tile) {
    return {mesh.origin[0] + tile.place[0] * tile_size(mesh), mesh.origin[1] + tile.place[1] * tile_size(mesh),
            mesh.origin[2] + tile.base};
}

inline std::uint32_t count_corners(const NavigationPolygon& polygon) {
    return static_cast<std::uint32_t>(std::ranges::find(polygon.corners, NavigationPolygon::kNone) -
                                      polygon.corners.begin());
}

}  // namespace bmap
