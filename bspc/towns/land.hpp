#pragma once

// What roads and towns are laid on. In this folder, heights are above the terrain's origin, and places on the ground
// are in the world's coordinates.

#include <span>
#include <vector>

#include "input/settlement_plan.hpp"
#include "space/area_tree.hpp"
#include "surfaces/terrain/height_field.hpp"

namespace bspc::towns {

/// Something of the builder's that stands on the terrain, or may do.
struct Obstacle {
    Foundation footprint;
    double bottom = -kInfinity;
    double top = kInfinity;
    /// Otherwise only plots keep off it.
    bool stops_roads = true;
    /// The ground that it covers is all but impassable.
    bool is_liquid = false;
};

/// In units: what is further above the ground than this is in nobody's way.
constexpr double kHeadroom = 128;

/// The furthest that a smoothed road strays from its path, in cells of the cost map.
constexpr double kMostStray = 0.5;

/// The rise in each unit of a slope of so many degrees.
double rise_of(double degrees);

/// One terrain before any road is cut into it.
struct Land {
    const PlacedTerrain& terrain;
    const HeightField& field;
    const SettlementPlan& plan;
    const AreaTree& tree;
    std::vector<Obstacle> obstacles;

    [[nodiscard]] Vec2 extent() const { return field.cell_size().cwiseProduct(field.cells().cast<double>()); }
    /// Two shapes that are twice this far apart have no point of the terrain's grid in common.
    [[nodiscard]] double cell_diagonal() const { return field.cell_size().norm(); }
    /// The most that a road may rise in each unit.
    [[nodiscard]] double gradient() const { return plan.road.gradient / 100.0; }
    [[nodiscard]] double deck_height(const Bridge& bridge) const;

    /// The terrain's cell at the place, or the nearest one.
    [[nodiscard]] GridIndex cell_at(const Vec2& place) const;
    [[nodiscard]] Vec2 middle_of(const GridIndex& cell) const;
    /// The offsets of a cell's corners: the lower row first, and in each the left corner first.
    [[nodiscard]] std::array<std::uint32_t, 4> corners_of(const GridIndex& cell) const;

    /// On the terrain's finest triangles, if its points had the heights that `height_of` gives for their offsets.
    template <class HeightOf>
    [[nodiscard]] double blend_at(const Vec2& place, const HeightOf& height_of) const {
        const GridIndex cell = cell_at(place);
        Vec2 share = ((place - middle_of(cell)).cwiseQuotient(field.cell_size()).array() + 0.5).max(0).min(1);
        std::array<std::uint32_t, 4> corners = corners_of(cell);
        // Every other cell has the other diagonal, as if it were mirrored.
        if (cell.sum() % 2 != 0) {
            corners = {corners[1], corners[0], corners[3], corners[2]};
            share.x() = 1 - share.x();
        }
        const double side = height_of(corners[share.x() > share.y() ? 1 : 2]);
        return side + (height_of(corners[0]) - side) * (1 - share.maxCoeff()) +
               (height_of(corners[3]) - side) * share.minCoeff();
    }

    [[nodiscard]] double height_at(const Vec2& place) const;
    /// Whether the space just above the ground is inside the map, and not in a brush.
    [[nodiscard]] bool is_open_above(const Vec2& place, double height) const;
    /// Whether the obstacle reaches into the headroom, where its footprint is nearest to the place.
    [[nodiscard]] bool is_in_the_way(const Obstacle& obstacle, const Vec2& place) const;
    /// Whether it does so over the middle of one of the terrain's cells.
    [[nodiscard]] bool stands_on(const Obstacle& obstacle, const GridIndex& cell) const {
        return obstacle.footprint.distance(middle_of(cell)) == 0 && is_in_the_way(obstacle, middle_of(cell));
    }

    /// The terrain's cells that a shape touches, and perhaps a few that it all but touches.
    [[nodiscard]] std::vector<GridIndex> cells_under(const Vec2& from, const Vec2& to, double half_width) const;
    [[nodiscard]] std::vector<GridIndex> cells_under(const Foundation& rectangle) const;
};

inline Vec2 left_of(const Vec2& direction) {
    return {-direction.y(), direction.x()};
}

/// How far a rectangle reaches from its middle along a direction of length 1.
inline double reach_of(const Foundation& rectangle, const Vec2& direction) {
    return rectangle.half_size.x() * std::abs(rectangle.direction.dot(direction)) +
           rectangle.half_size.y() * std::abs(left_of(rectangle.direction).dot(direction));
}

bool overlap(const Foundation& one, const Foundation& other);

/// From 0 at `from` to 1 at `to`: the place on that line that is nearest to the point.
inline double share_along(const Vec2& point, const Vec2& from, const Vec2& to) {
    const double squared = (to - from).squaredNorm();
    return squared > 0 ? std::clamp((point - from).dot(to - from) / squared, 0.0, 1.0) : 0;
}

}  // namespace bspc::towns
