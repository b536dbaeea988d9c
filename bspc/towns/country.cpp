#include "towns/country.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "towns/approach.hpp"
#include "towns/survey.hpp"

namespace bspc::towns {
namespace {

/// The offsets of the places from which a road could touch the town, in order.
std::vector<std::uint32_t> places_closed_by(const GrownTown& town, const Land& land, const CostMap& map) {
    const double clearance = clearance_for(land, map.cell(), 2 * land.cell_diagonal());
    std::vector<std::uint32_t> closed;
    const auto close_round = [&](const Foundation& shape) {
        map.for_each_near(shape.origin.head<2>(), Vec2::Constant(shape.half_size.norm() + clearance),
                          [&](const GridIndex& place) {
                              if (shape.distance(map.position_of(place)) < clearance) {
                                  closed.push_back(map.offset_of(place));
                              }
                          });
    };
    for (const Plot& plot : town.plots) {
        close_round(plot.ground);
    }
    for (const Link& link : town.streets.links()) {
        for (const Vec3& point : link.points) {
            close_round({point, Vec2::UnitX(), Vec2::Zero()});
        }
    }
    sort_unique(closed);
    return closed;
}

/// An exit is permitted as far as it passes no other town.
void close_towns(std::span<const GrownTown> towns, const Land& land, CostMap& map) {
    std::vector<std::vector<std::uint32_t>> closed;
    closed.reserve(towns.size());
    std::unordered_map<std::uint32_t, int> closers;
    for (const GrownTown& town : towns) {
        for (const std::uint32_t offset : closed.emplace_back(places_closed_by(town, land, map))) {
            map[map.place_at(offset)].is_closed = true;
            ++closers[offset];
        }
    }
    for (std::size_t town = 0; town < towns.size(); ++town) {
        const auto is_own = [&](const GridIndex& place) {
            const std::uint32_t offset = map.offset_of(place);
            return closers[offset] == (std::ranges::binary_search(closed[town], offset) ? 1 : 0);
        };
        for (const std::vector<GridIndex>& exit : towns[town].exits) {
            for (std::size_t i = 1; i < exit.size() && is_own(exit[i - 1]) && is_own(exit[i]); ++i) {
                map.add_step(&Place::permitted, exit[i - 1], exit[i]);
            }
        }
    }
}

/// A place at which the two towns have a point of the terrain or a node in common.
std::optional<Vec3> overlap_of(const GrownTown& one, const GrownTown& other, const Land& land) {
    std::uint32_t shared = kNoIndex;
    for (const auto& [offset, elevation] : one.elevations) {
        shared = other.elevations.contains(offset) ? std::min(shared, offset) : shared;
    }
    if (shared != kNoIndex) {
        return position_of_point(land, shared);
    }
    for (const Node& node : one.streets.nodes()) {
        if (other.streets.node_at(node.place)) {
            return in_world(land, node.position, land.height_at(node.position));
        }
    }
    return std::nullopt;
}

void report_overlap(std::size_t town, std::span<const TownSite> sites, std::span<const GrownTown> towns,
                    const Land& land, Faults& faults) {
    for (std::size_t earlier = 0; earlier < town; ++earlier) {
        if (const std::optional<Vec3> place = overlap_of(towns[town], towns[earlier], land)) {
            faults.report(
                rules::kTownsOverlap, sites[town].entity, sites[town].key,
                fmt::format("the towns '{}' and '{}' grow into each other at {}; move them apart, or give one "
                            "fewer 'houses' or a smaller 'radius'",
                            sites[earlier].name, sites[town].name, describe(*place)),
                place);
        }
    }
}

}  // namespace

std::optional<Country> gather_towns(std::span<const TownSite> sites, std::span<const GrownTown> towns, const Land& land,
                                    CostMap map, Faults& faults) {
    Country country{std::move(map)};
    bool has_overlap = false;
    for (std::size_t i = 0; i < towns.size(); ++i) {
        const GrownTown& town = towns[i];
        const std::size_t expected = country.elevations.size() + town.elevations.size() +
                                     country.network.nodes().size() + town.streets.nodes().size();
        country.elevations.insert(town.elevations.begin(), town.elevations.end());
        country.network.add_town(town.streets, static_cast<int>(i), country.map);
        if (country.elevations.size() + country.network.nodes().size() < expected) {
            report_overlap(i, sites, towns, land, faults);
            has_overlap = true;
        }
        const Node& centre = town.streets.nodes().front();
        country.map.pin(centre.place, centre.position);
        country.destinations.push_back({country.network.node_at(centre.place).value(),
                                        sites[i].entity,
                                        sites[i].key,
                                        fmt::format("the town '{}'", sites[i].name),
                                        {centre.place}});
        country.too_steep.insert(country.too_steep.end(), town.too_steep.begin(), town.too_steep.end());
    }
    if (has_overlap) {
        return std::nullopt;
    }
    // A road must meet a street at the height to which that has been graded.
    for (const Node& node : country.network.nodes()) {
        if (!node.links.empty()) {
            country.map[node.place].height = static_cast<float>(elevation_at(country.elevations, node.position, land));
        }
    }
    close_towns(towns, land, country.map);
    for (const Waypoint& waypoint : land.plan.waypoints) {
        const GridIndex place = country.map.nearest(waypoint.position);
        const std::uint32_t node = country.network.add_node(place, country.map.position_of(place));
        const auto twin = std::ranges::find(country.destinations, node, &Destination::node);
        std::vector<GridIndex> approach =
            twin != country.destinations.end() ? twin->approach : lay_approach(place, land, country.map);
        country.network.count_as_open(approach, country.map);
        country.destinations.push_back(
            {node, waypoint.entity, "origin", fmt::format("the waypoint '{}'", waypoint.name), std::move(approach)});
    }
    return country;
}

}  // namespace bspc::towns
