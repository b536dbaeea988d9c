#include "towns/approach.hpp"

#include <algorithm>

#include "towns/survey.hpp"

namespace bspc::towns {
namespace {

/// In cells of the cost map. The margin round a hole is about three wide.
constexpr double kLongestApproach = 6;

/// What is under the waypoint itself is in no road's way, since the builder has asked for a road there.
bool has_room_for_road(const Vec2& waypoint, const Vec2& end, const Land& land) {
    const double half_width = land.plan.road.width / 2;
    std::vector<GridIndex> cells = land.cells_under(waypoint, end, half_width);
    std::erase_if(cells, [&](const GridIndex& cell) {
        return (land.middle_of(cell) - waypoint).norm() <= half_width + land.cell_diagonal();
    });
    const auto is_in_the_way = [&](const Obstacle& obstacle) {
        const double away = obstacle.footprint.distance(waypoint);
        return obstacle.stops_roads && away > 0 && away <= (end - waypoint).norm() + half_width &&
               std::ranges::any_of(cells, [&](const GridIndex& cell) { return land.stands_on(obstacle, cell); });
    };
    return is_passable(cells, land) && std::ranges::none_of(land.obstacles, is_in_the_way);
}

}  // namespace

std::vector<GridIndex> lay_approach(const GridIndex& waypoint, const Land& land, CostMap& map) {
    if (map[waypoint].going != Going::impassable || map[waypoint].bridged != 0) {
        return {waypoint};
    }
    const Vec2 start = map.position_of(waypoint);
    const auto is_closed = [&](const GridIndex& place) { return map[place].is_closed; };
    const auto is_pinned = [&](const GridIndex& place) { return map.is_pinned(place); };
    std::vector<GridIndex> best{waypoint};
    double least = kLongestApproach * map.cell();
    map.for_each_near(start, Vec2::Constant(least), [&](const GridIndex& place) {
        const double length = (map.position_of(place) - start).norm();
        if (map[place].going != Going::open || length >= least) {
            return;
        }
        std::vector<GridIndex> line = places_between(waypoint, place);
        if (std::ranges::none_of(line, is_closed) && std::none_of(line.begin() + 1, line.end() - 1, is_pinned) &&
            has_room_for_road(start, map.position_of(place), land)) {
            best = std::move(line);
            least = length;
        }
    });
    const Vec2 whole = map.position_of(best.back()) - start;
    for (std::size_t step = 1; step + 1 < best.size(); ++step) {
        map.pin(best[step], start + whole * (static_cast<double>(step) / static_cast<double>(best.size() - 1)));
    }
    return best;
}

}  // namespace bspc::towns
