#include "towns/survey.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "input/draws.hpp"

namespace bspc::towns {
namespace {

/// Along a side of a terrain, unless the road declares its cell.
constexpr double kMostCellsByDefault = 1024;

/// From this value on, a pixel counts as white, even after a JPEG's rounding.
constexpr double kWhite = 0.98;

/// The cost of the square of the ground's slope, which a level road must still be cut into.
constexpr double kHillsideCost = 6;

/// In cells: how far beyond its deck a bridge looks for open ground.
constexpr int kLongestRamp = 3;

CostMap empty_lattice(const Land& land) {
    const decl::Road& road = land.plan.road;
    const double cell = road.cell ? *road.cell
                                  : std::max({1.5 * road.width, 2.5 * land.field.cell_size().maxCoeff(),
                                              land.extent().maxCoeff() / kMostCellsByDefault});
    // The margin keeps the whole width of a road on the terrain.
    const Eigen::Array2d room = (land.extent().array() - road.width - 2 * kMostStray * cell).max(0);
    const Eigen::Array2d steps = (room / cell).floor();
    return {land.field.corner().array() + (land.extent().array() - steps * cell) / 2, cell, steps.cast<int>() + 1};
}

/// What the terrain's cells in the square round one place are like.
struct Square {
    double height = 0;
    Vec2 mean_rise = Vec2::Zero();
    bool is_impassable = false;
    bool has_hole = false;
};

class Surveyor {
public:
    /// For the ground that is no further north or south of `y` than `reach`.
    Surveyor(const Land& land, double y, double reach)
        : land_(land),
          steepest_(rise_of(land.plan.road.max_slope)),
          has_cost_image_(!land.plan.painted_cost.image.levels.empty()) {
        std::ranges::copy_if(land.obstacles, std::back_inserter(liquids_), [&](const Obstacle& obstacle) {
            return obstacle.is_liquid &&
                   std::abs(obstacle.footprint.origin.y() - y) <= reach + reach_of(obstacle.footprint, Vec2::UnitY());
        });
    }

    [[nodiscard]] double paint_at(const Vec2& point) const {
        return land_.plan.painted_cost.at(point - land_.terrain.origin.head<2>(), land_.extent()).value_or(0);
    }

    [[nodiscard]] Vec2 rise_in(const GridIndex& cell) const {
        const std::vector<float>& heights = land_.field.heights;
        const auto [a, b, c, d] = land_.corners_of(cell);
        return Vec2(heights[b] - heights[a] + heights[d] - heights[c],
                    heights[c] - heights[a] + heights[d] - heights[b])
            .cwiseQuotient(2 * land_.field.cell_size());
    }

    [[nodiscard]] bool is_impassable(const GridIndex& cell, const Vec2& rise) const {
        return rise.squaredNorm() > steepest_ * steepest_ || !holds(land_.plan.road.height, land_.field[cell]) ||
               (has_cost_image_ && paint_at(land_.middle_of(cell)) >= kWhite) ||
               std::ranges::any_of(liquids_, [&](const Obstacle& liquid) { return land_.stands_on(liquid, cell); });
    }

    [[nodiscard]] Square square_at(const Vec2& point, double side) const {
        const GridIndex first = land_.cell_at(point - Vec2::Constant(side / 2));
        const GridIndex last = land_.cell_at(point + Vec2::Constant(side / 2));
        Square square{land_.height_at(point)};
        for (GridIndex cell = first; cell.y() <= last.y(); ++cell.y()) {
            for (cell.x() = first.x(); cell.x() <= last.x(); ++cell.x()) {
                const Vec2 rise = rise_in(cell);
                square.mean_rise += rise;
                square.has_hole = square.has_hole || land_.field.is_hole(cell);
                square.is_impassable = square.is_impassable || is_impassable(cell, rise);
            }
        }
        square.mean_rise /= (last - first + GridIndex::Ones()).prod();
        return square;
    }

private:
    const Land& land_;
    double steepest_;
    bool has_cost_image_;
    std::vector<Obstacle> liquids_;
};

/// Returns the places that have holes near them.
std::vector<GridIndex> survey_row(const Land& land, int row, CostMap& map) {
    const Surveyor surveyor(land, map.position_of({0, row}).y(), map.cell() + land.cell_diagonal());
    const decl::Road& road = land.plan.road;
    std::vector<GridIndex> holed;
    for (GridIndex index(0, row); index.x() < map.size().x(); ++index.x()) {
        const Vec2 point = map.position_of(index);
        const Square square = surveyor.square_at(point, map.cell());
        const double hillside = kHillsideCost * std::min(square.mean_rise.squaredNorm(), 1.0);
        Place& place = map[index];
        place.height = static_cast<float>(square.height);
        place.slope = static_cast<float>(square.mean_rise.norm());
        place.weight = static_cast<float>(1 + road.cost * surveyor.paint_at(point) + road.slope_cost * hillside);
        if (square.is_impassable) {
            place.going = Going::impassable;
        } else if (!land.is_open_above(point, square.height)) {
            place.going = Going::obstructed;
        }
        if (square.has_hole) {
            holed.push_back(index);
        }
    }
    return holed;
}

void keep_clear_of(const Obstacle& obstacle, Going going, const Land& land, CostMap& map) {
    const Foundation& footprint = obstacle.footprint;
    const double clearance = clearance_for(land, map.cell(), land.cell_diagonal());
    const Vec2 reach(reach_of(footprint, Vec2::UnitX()) + clearance, reach_of(footprint, Vec2::UnitY()) + clearance);
    map.for_each_near(footprint.origin.head<2>(), reach, [&](const GridIndex& place) {
        const Vec2 point = map.position_of(place);
        if (map[place].going < going && footprint.distance(point) < clearance && land.is_in_the_way(obstacle, point)) {
            map[place].going = going;
        }
    });
}

/// Pins a line of places to the bridge's axis, from open ground to open ground.
void lay_bridge(const Bridge& bridge, const Land& land, CostMap& map) {
    const auto end_toward = [&](const Vec2& outward) {
        const double half_length = std::min(bridge.deck.half_size.x(), land.extent().norm());
        Vec2 end = bridge.deck.origin.head<2>() + outward * std::max(half_length, map.cell());
        for (int ramp = 0; ramp < kLongestRamp && map[map.nearest(end)].going != Going::open; ++ramp) {
            end += outward * map.cell();
        }
        return Vec2(end.cwiseMax(land.field.corner()).cwiseMin(land.field.corner() + land.extent()));
    };
    const Vec2 from = end_toward(-bridge.deck.direction);
    const Vec2 to = end_toward(bridge.deck.direction);
    const std::vector<GridIndex> line = places_between(map.nearest(from), map.nearest(to));
    for (std::size_t step = 0; line.size() > 1 && step < line.size(); ++step) {
        map.pin(line[step], from + (to - from) * (static_cast<double>(step) / static_cast<double>(line.size() - 1)));
        map[line[step]].height = static_cast<float>(land.deck_height(bridge));
        if (step > 0) {
            map.add_step(&Place::bridged, line[step - 1], line[step]);
        }
    }
}

}  // namespace

bool is_passable(std::span<const GridIndex> cells, const Land& land) {
    const Surveyor surveyor(land, 0, kInfinity);
    return std::ranges::none_of(cells, [&](const GridIndex& cell) {
        return land.field.is_hole(cell) || surveyor.is_impassable(cell, surveyor.rise_in(cell));
    });
}

std::vector<GridIndex> places_between(const GridIndex& first, const GridIndex& last) {
    const int steps = (last - first).cwiseAbs().maxCoeff();
    std::vector<GridIndex> places(steps + 1, first);
    for (int step = 1; step <= steps; ++step) {
        const double share = static_cast<double>(step) / steps;
        places[step] += ((last - first).cast<double>() * share).array().round().cast<int>().matrix();
    }
    return places;
}

double clearance_for(const Land& land, double cell, double gap) {
    // The middle of a step is nearer to a shape than its ends are.
    constexpr double kHalfLongestStep = 1.25;
    return Vec2(land.plan.road.width / 2 + kMostStray * cell + gap, kHalfLongestStep * cell).norm();
}

CostMap survey(const Land& land) {
    CostMap map = empty_lattice(land);
    std::vector<std::vector<GridIndex>> holed(map.size().y());
    for_each_index(holed.size(), [&](std::size_t row) { holed[row] = survey_row(land, static_cast<int>(row), map); });
    for (const GridIndex& place : concatenate(std::move(holed))) {
        const Vec2 point = map.position_of(place);
        keep_clear_of({{{point.x(), point.y(), 0}, Vec2::UnitX(), Vec2::Constant(map.cell() / 2)}}, Going::impassable,
                      land, map);
    }
    for (const Obstacle& obstacle : land.obstacles) {
        if (obstacle.stops_roads) {
            keep_clear_of(obstacle, Going::obstructed, land, map);
        }
    }
    for (const Bridge& bridge : land.plan.bridges) {
        lay_bridge(bridge, land, map);
    }
    for (const Waypoint& waypoint : land.plan.waypoints) {
        map.pin(map.nearest(waypoint.position), waypoint.position);
    }
    return map;
}

}  // namespace bspc::towns
