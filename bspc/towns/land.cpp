#include "towns/land.hpp"

#include <algorithm>
#include <numbers>

#include "decl/maths.hpp"
#include "geometry/plane.hpp"

namespace bspc::towns {
namespace {

/// In units: a floor that is no further above the ground than this is a part of the ground.
constexpr double kFlush = 1;

template <class IsUnder>
std::vector<GridIndex> cells_within(const Land& land, const Vec2& low, const Vec2& high, const IsUnder& is_under) {
    const GridIndex first = land.cell_at(low);
    const GridIndex last = land.cell_at(high);
    std::vector<GridIndex> cells;
    for (int y = first.y(); y <= last.y(); ++y) {
        for (int x = first.x(); x <= last.x(); ++x) {
            if (is_under(land.middle_of({x, y}))) {
                cells.emplace_back(x, y);
            }
        }
    }
    return cells;
}

}  // namespace

double rise_of(double degrees) {
    return maths::tan(degrees * std::numbers::pi / 180);
}

bool overlap(const Foundation& one, const Foundation& other) {
    const Vec2 offset = (other.origin - one.origin).head<2>();
    const std::array<Vec2, 4> axes{one.direction, left_of(one.direction), other.direction, left_of(other.direction)};
    return std::ranges::all_of(axes, [&](const Vec2& axis) {
        return std::abs(offset.dot(axis)) <= reach_of(one, axis) + reach_of(other, axis);
    });
}

double Land::deck_height(const Bridge& bridge) const {
    // The ground stays just under the deck, so that the two do not flicker.
    return std::clamp(bridge.deck.origin.z(), -kCoordinateLimit, kCoordinateLimit) - kFlush - field.grid.origin[2];
}

GridIndex Land::cell_at(const Vec2& place) const {
    const Vec2 index = (place - field.corner()).cwiseQuotient(field.cell_size());
    return index.array().max(0).min(field.cells().array().cast<double>() - 1).cast<int>();
}

Vec2 Land::middle_of(const GridIndex& cell) const {
    return field.corner() + (cell.cast<double>() + Vec2(0.5, 0.5)).cwiseProduct(field.cell_size());
}

std::array<std::uint32_t, 4> Land::corners_of(const GridIndex& cell) const {
    const auto first = static_cast<std::uint32_t>(field.offset_of(cell));
    const std::uint32_t above = first + field.grid.cells[0] + 1;
    return {first, first + 1, above, above + 1};
}

double Land::height_at(const Vec2& place) const {
    return blend_at(place, [&](std::uint32_t offset) { return double{field.heights[offset]}; });
}

bool Land::is_open_above(const Vec2& place, double height) const {
    return tree.area_at({place.x(), place.y(), field.grid.origin[2] + height + kHeadroom / 2}).has_value();
}

bool Land::is_in_the_way(const Obstacle& obstacle, const Vec2& place) const {
    const Foundation& footprint = obstacle.footprint;
    const Vec2 offset = place - footprint.origin.head<2>();
    const Vec2 across = left_of(footprint.direction);
    const Vec2 local = Vec2(offset.dot(footprint.direction), offset.dot(across))
                           .cwiseMax(-footprint.half_size)
                           .cwiseMin(footprint.half_size);
    const double ground = height_at(footprint.origin.head<2>() + local.x() * footprint.direction + local.y() * across);
    return obstacle.top > ground + kFlush && obstacle.bottom < ground + kHeadroom;
}

std::vector<GridIndex> Land::cells_under(const Vec2& from, const Vec2& to, double half_width) const {
    const Vec2 margin = Vec2::Constant(half_width);
    return cells_within(*this, from.cwiseMin(to) - margin, from.cwiseMax(to) + margin, [&](const Vec2& middle) {
        const Vec2 away = middle - from - share_along(middle, from, to) * (to - from);
        return away.norm() <= half_width + away.normalized().cwiseAbs().dot(field.cell_size()) / 2;
    });
}

std::vector<GridIndex> Land::cells_under(const Foundation& rectangle) const {
    const Vec2 reach(reach_of(rectangle, Vec2::UnitX()), reach_of(rectangle, Vec2::UnitY()));
    const Vec2 centre = rectangle.origin.head<2>();
    return cells_within(*this, centre - reach, centre + reach, [&](const Vec2& middle) {
        return overlap(rectangle, {{middle.x(), middle.y(), 0}, Vec2::UnitX(), field.cell_size() / 2});
    });
}

}  // namespace bspc::towns
