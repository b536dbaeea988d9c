#pragma once

// Reading a compiled map's terrain: where there is ground, and what covers it.

#include <cstdint>
#include <optional>
#include <span>

#include "formats/bmap_space.hpp"

namespace bmap {

/// One of a map's terrains. It refers to the map's arrays but not to the map, so the map may be moved.
class TerrainView {
public:
    TerrainView(const Map& map, const Terrain& terrain);
    /// For a terrain that has no layers yet. The heights and the holes are its own.
    TerrainView(const Terrain& terrain, std::span<const float> heights, std::span<const std::uint8_t> holes)
        : grid_(terrain), heights_(heights), holes_(holes) {}

    [[nodiscard]] const Terrain& grid() const { return grid_; }

    /// Above the terrain's origin. In a hole, the height is that which the ground would have.
    [[nodiscard]] float height_at(std::size_t column, std::size_t row) const {
        return heights_[row * (grid_.cells[0] + std::size_t{1}) + column];
    }

    /// Whether the cell has no ground. It must be one of the terrain's.
    [[nodiscard]] bool is_hole(std::size_t column, std::size_t row) const {
        const std::size_t bit = row * grid_.cells[0] + column;
        return !holes_.empty() && (holes_[bit / 8] >> bit % 8 & 1U) != 0;
    }

    /// Whether one of the cells under the box with these corners, or nearest to it, has no ground.
    [[nodiscard]] bool has_hole_between(const Point& low, const Point& high) const;

    /// On the finest triangles. Nothing in a hole, or beyond the terrain's edge.
    [[nodiscard]] std::optional<GroundPoint> ground_at(double x, double y) const;

    /// The layer that covers the most at the nearest place of the terrain, as an index into Map::terrain_layers.
    /// Nothing in a file from before terrain had layers.
    [[nodiscard]] std::optional<std::uint32_t> layer_at(double x, double y) const;

private:
    /// In cells from the first point, and within the terrain.
    [[nodiscard]] double cells_along(std::size_t axis, double coordinate) const;

    Terrain grid_;
    std::span<const float> heights_;
    std::span<const std::uint8_t> holes_;
    std::span<const TerrainTile> tiles_;
    std::span<const LayerShare> shares_;
    std::span<const std::uint8_t> samples_;
};

/// The number of a terrain's tiles along x, for axis 0, or along y.
inline std::uint32_t tiles_along(const Terrain& terrain, std::size_t axis) {
    return (terrain.cells[axis] - 1) / TerrainTile::kCells + 1;
}

}  // namespace bmap
