#include "bmap/checks.hpp"

namespace bmap {
namespace {

void check_roads(const Settlement& settlement) {
    std::size_t next_point = 0;
    for (const Road& road : settlement.roads) {
        require(all_below(road.ends, settlement.junctions.size()) && within_or_none(road.town, settlement.towns),
                "a road's junction or town is out of range");
        require(takes_next(road.points, settlement.points, next_point) && road.points.count >= 2 && road.width > 0,
                "a road has no points or no width");
    }
    for (const Crossing& crossing : settlement.crossings) {
        require(crossing.road < settlement.roads.size() && within(crossing.points, settlement.points),
                "a crossing is out of range");
        const Range whole = settlement.roads[crossing.road].points;
        require(
            crossing.points.count >= 2 && crossing.points.first >= whole.first && crossing.points.end() <= whole.end(),
            "a crossing is not a part of its road");
    }
}

}  // namespace

void check_settlement(const Map& map) {
    const Settlement& settlement = map.settlement;
    check_roads(settlement);
    std::size_t next_plot = 0;
    for (const Town& town : settlement.towns) {
        require(town.junction < settlement.junctions.size() && within(town.streets, settlement.roads) &&
                    takes_next(town.plots, settlement.plots, next_plot),
                "a town's junction, streets or plots are out of range");
    }
    for (const Plot& plot : settlement.plots) {
        require(plot.street < settlement.roads.size() && plot.instance < map.instances.size(),
                "a plot's street or building is out of range");
    }
    for (const Waypoint& waypoint : settlement.waypoints) {
        require(waypoint.junction < settlement.junctions.size(), "a waypoint's junction is out of range");
    }
}

}  // namespace bmap
