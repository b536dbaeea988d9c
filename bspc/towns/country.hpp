#pragma once

#include <vector>

#include "towns/town.hpp"

namespace bspc::towns {

/// A town or a waypoint, as a place that roads must reach.
struct Destination {
    std::uint32_t node = 0;
    /// Where its faults are reported, and what they call it.
    int entity = 0;
    std::string key;
    std::string description;
    /// The places from its own to that at which the search for a road ends, which is usually the same.
    std::vector<GridIndex> approach;
};

/// All that is built on one terrain.
struct Country {
    CostMap map;
    /// The links of each town's streets in turn, and then those of the roads between places.
    Network network;
    Elevations elevations;
    /// The towns, and then the waypoints.
    std::vector<Destination> destinations;
    std::vector<SteepPlace> too_steep;
    /// For each link of the roads between places, the two destinations that it was built to join.
    std::map<std::uint32_t, std::array<std::size_t, 2>> purposes;
};

/// A position in the world.
inline Vec3 in_world(const Land& land, const Vec2& place, double height) {
    return {place.x(), place.y(), land.field.grid.origin[2] + height};
}

/// In the world, at the height of the road.
inline Vec3 road_point(const Country& country, const Land& land, const Vec2& place) {
    return in_world(land, place, elevation_at(country.elevations, place, land));
}

inline Vec3 position_of_point(const Land& land, std::uint32_t offset) {
    const std::uint32_t row = land.field.grid.cells[0] + 1;
    return land.field.position_of({static_cast<int>(offset % row), static_cast<int>(offset / row)});
}

/// Puts the towns on the cost map, closed to roads but for their streets and exits. Nothing if two of them overlap,
/// which is an error.
std::optional<Country> gather_towns(std::span<const TownSite> sites, std::span<const GrownTown> towns, const Land& land,
                                    CostMap map, Faults& faults);

}  // namespace bspc::towns
