#include <algorithm>
#include <cmath>

#include "formats/bmap_terrain.hpp"

namespace bmap {

TerrainView::TerrainView(const Map& map, const Terrain& terrain)
    : grid_(terrain),
      heights_(terrain.heights.of(map.heights)),
      holes_(terrain.holes.of(map.terrain_holes)),
      tiles_(terrain.tiles.of(map.terrain_tiles)),
      shares_(map.layer_shares),
      samples_(map.share_samples) {}

double TerrainView::cells_along(std::size_t axis, double coordinate) const {
    const double cells = (coordinate - grid_.origin[axis]) / grid_.cell_size[axis];
    // The far edge belongs to the last cell.
    return cells > 0 ? std::min(cells, std::nextafter(static_cast<double>(grid_.cells[axis]), 0.0)) : 0;
}

bool TerrainView::has_hole_between(const Point& low, const Point& high) const {
    const auto cell = [&](std::size_t axis, const Point& point) {
        return static_cast<std::size_t>(cells_along(axis, point[axis]));
    };
    for (std::size_t row = cell(1, low); !holes_.empty() && row <= cell(1, high); ++row) {
        for (std::size_t column = cell(0, low); column <= cell(0, high); ++column) {
            if (is_hole(column, row)) {
                return true;
            }
        }
    }
    return false;
}

std::optional<GroundPoint> TerrainView::ground_at(double x, double y) const {
    if (has_hole_between({x, y, 0}, {x, y, 0})) {
        return std::nullopt;
    }
    return bmap::ground_at(grid_, heights_, x, y);
}

std::optional<std::uint32_t> TerrainView::layer_at(double x, double y) const {
    if (tiles_.empty()) {
        return std::nullopt;
    }
    const double across = cells_along(0, x) / TerrainTile::kCells;
    const double along = cells_along(1, y) / TerrainTile::kCells;
    const TerrainTile& tile =
        tiles_[static_cast<std::size_t>(along) * tiles_along(grid_, 0) + static_cast<std::size_t>(across)];
    const double u = (across - std::floor(across)) * (tile.side() - 1);
    const double v = (along - std::floor(along)) * (tile.side() - 1);
    const auto share_of = [&](const LayerShare& share) {
        const auto samples = share.samples.of(samples_);
        const auto in_row = [&](std::size_t row) {
            const std::size_t first = row * tile.side() + static_cast<std::size_t>(u);
            return samples[first] + (samples[first + 1] - samples[first]) * (u - std::floor(u));
        };
        const auto row = static_cast<std::size_t>(v);
        return samples.empty() ? 255 : in_row(row) + (in_row(row + 1) - in_row(row)) * (v - std::floor(v));
    };
    return std::ranges::max(tile.shares.of(shares_), {}, share_of).layer;
}

}  // namespace bmap
