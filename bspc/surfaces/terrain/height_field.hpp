#pragma once

#include <span>
#include <vector>

#include "formats/bmap.hpp"
#include "input/landscape.hpp"

namespace bspc {

/// A point of a terrain's grid, by column and row.
using GridIndex = Eigen::Vector2i;

/// The cells along the side of a tile. Those at a terrain's far edges may have fewer.
constexpr int kTileCells = bmap::TerrainTile::kCells;

/// At which levels of detail simplifying must keep a point's height as it is.
enum class Exact : std::uint8_t {
    never,
    nearby,  ///< At the finest level, which is the one that is collided with: under a road or a plot.
    always,  ///< Under a foundation entity.
};

struct HeightField {
    bmap::Terrain grid;
    /// Row by row, above the grid's origin.
    std::vector<float> heights;
    /// For each point.
    std::vector<Exact> exact;
    /// As bmap::Terrain::holes.
    std::vector<std::uint8_t> holes;

    [[nodiscard]] GridIndex cells() const { return {grid.cells[0], grid.cells[1]}; }
    [[nodiscard]] GridIndex tiles() const { return (cells().array() + kTileCells - 1) / kTileCells; }
    [[nodiscard]] Vec2 cell_size() const { return {grid.cell_size[0], grid.cell_size[1]}; }
    [[nodiscard]] Vec2 corner() const { return {grid.origin[0], grid.origin[1]}; }

    [[nodiscard]] std::size_t offset_of(const GridIndex& point) const {
        return std::size_t{grid.cells[0] + 1} * point.y() + point.x();
    }
    [[nodiscard]] float operator[](const GridIndex& point) const { return heights[offset_of(point)]; }

    [[nodiscard]] std::size_t cell_offset_of(const GridIndex& cell) const {
        return std::size_t{grid.cells[0]} * cell.y() + cell.x();
    }

    /// The cell that holds a place in the world, or is nearest to it.
    [[nodiscard]] GridIndex cell_at(const Vec2& place) const {
        const Vec2 at = (place - corner()).cwiseQuotient(cell_size());
        return at.array().max(0).min((cells().array() - 1).cast<double>()).cast<int>();
    }

    /// From its number, row by row.
    [[nodiscard]] GridIndex tile_at(std::size_t number) const {
        return {static_cast<int>(number) % tiles().x(), static_cast<int>(number) / tiles().x()};
    }

    /// Whether the cell that has this point as its least corner has no ground. It must be one of the terrain's.
    [[nodiscard]] bool is_hole(const GridIndex& cell) const {
        const std::size_t bit = cell_offset_of(cell);
        return !holes.empty() && (holes[bit / 8] >> bit % 8 & 1U) != 0;
    }

    [[nodiscard]] Vec3 position_of(const GridIndex& point) const {
        return to_vector(grid.origin) +
               Vec3(point.x() * grid.cell_size[0], point.y() * grid.cell_size[1], (*this)[point]);
    }

    /// How much the ground rises in a unit along x and along y, between the point's neighbours.
    [[nodiscard]] Vec2 rise_at(const GridIndex& point) const;

    /// Smooth across cells, at a place in the world.
    [[nodiscard]] Vec3 normal_at(const Vec2& place) const;
};

class TerrainKernels;

/// The noise is worked out by `kernels`, if they are given.
HeightField make_heights(const PlacedTerrain& terrain, std::span<const Foundation> foundations,
                         const TerrainKernels* kernels = nullptr);

}  // namespace bspc
