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

/// The levels of detail that a tile may have. Level 0 is the finest.
constexpr int kLevels = 4;

/// The most that each level may change a height, in ascending order.
using LevelErrors = std::array<double, kLevels>;

/// For each point, the levels at which it is active. A tile's border is at every level as it is at the finest, so tiles
/// meet without cracks.
class PointFlags {
public:
    /// The fewest points that keep each level within its error, keep the heights that must be exact, and follow the
    /// rims of holes. They are worked out by `kernels`, if those are given.
    PointFlags(const HeightField& field, const LevelErrors& errors, const TerrainKernels* kernels = nullptr);

    /// Adds points to the finest level, until none of its triangles lies on cells of two kinds. `kinds` has a number
    /// for each of the field's cells. Each new triangle is a part of an old one.
    void separate(const HeightField& field, std::span<const std::uint8_t> kinds);

    /// It covers the tile's holes too.
    [[nodiscard]] std::vector<GridTriangle> triangulate(const GridIndex& tile, int level) const;

private:
    [[nodiscard]] std::size_t offset_of(const GridIndex& point) const {
        return static_cast<std::size_t>(last_.x() + 1) * point.y() + point.x();
    }

    /// Gives each point the flags that `flags_of` finds for its diamond, and those of its children.
    template <class FlagsOf>
    void add_flags(const FlagsOf& flags_of);

    /// Sets these flags on each point whose cells do not all have the same `kind_of`.
    template <class KindOf>
    void mark_between(std::uint8_t flags, const KindOf& kind_of);

    GridIndex cells_;
    /// The far corner of the last tile, were it whole.
    GridIndex last_;
    /// Bit n is for level n.
    std::vector<std::uint8_t> flags_;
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
/// reaches into two areas, and a tile has coarser levels only where it is in one. The tiles are numbered from
/// `first_tile`.
std::vector<Surface> tile_surfaces(const HeightField& field, std::span<const Tile> tiles, const AreaTree& tree,
                                   MaterialId material, double texture_size, int first_tile);

}  // namespace bspc
