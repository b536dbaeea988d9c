#pragma once

// A restricted quadtree as flat arrays over the grid's points: Pajarola, "Large Scale Terrain Visualization Using the
// Restricted Quadtree Triangulation" (1998). A triangle is halved where the middle of its long side is active, and an
// active point's parents are active, so neighbours always agree on the points between them.

#include <array>
#include <vector>

#include "space/area_tree.hpp"
#include "surfaces/surfaces.hpp"
#include "surfaces/terrain/height_field.hpp"

namespace bspc {

/// Counter-clockwise from above.
using GridTriangle = std::array<GridIndex, 3>;

/// For each point, the greatest difference in height that leaving it out would cause, and no less than its children's.
class PointErrors {
public:
    /// The ground stays exact where it is levelled.
    explicit PointErrors(const HeightField& field);

    /// The fewest triangles that keep the tile within `error`, and its border within `border_error`. Tiles with the
    /// same border error meet without cracks.
    [[nodiscard]] std::vector<GridTriangle> triangulate(const GridIndex& tile, double error, double border_error) const;

private:
    [[nodiscard]] std::size_t offset_of(const GridIndex& point) const {
        return static_cast<std::size_t>(last_.x() + 1) * point.y() + point.x();
    }

    GridIndex cells_;
    /// The far corner of the last tile, were it whole.
    GridIndex last_;
    std::vector<float> errors_;
};

/// Calls `visit` with each grid point in or on the triangle, and the triangle's height there.
template <class Visit>
void for_each_point(const HeightField& field, const GridTriangle& triangle, const Visit& visit) {
    const auto& [a, b, c] = triangle;
    const auto cross = [](const GridIndex& u, const GridIndex& v) { return u.x() * v.y() - u.y() * v.x(); };
    const int whole = cross(b - a, c - a);
    const double height = field[a];
    const double toward_b = (field[b] - height) / whole;
    const double toward_c = (field[c] - height) / whole;
    const GridIndex low = a.cwiseMin(b).cwiseMin(c);
    const GridIndex high = a.cwiseMax(b).cwiseMax(c);
    for (GridIndex point = low; point.y() <= high.y(); ++point.y()) {
        for (point.x() = low.x(); point.x() <= high.x(); ++point.x()) {
            const int of_b = cross(point - a, c - a);
            const int of_c = cross(b - a, point - a);
            if (of_b >= 0 && of_c >= 0 && of_b + of_c <= whole) {
                visit(point, height + of_b * toward_b + of_c * toward_c);
            }
        }
    }
}

struct TileLevel {
    /// The greatest error in height, in units.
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
