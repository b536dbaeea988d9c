#pragma once

// A compiled map's towns, and the network of roads and streets that joins them.

#include <vector>

#include "formats/bmap_records/basics.hpp"

namespace bmap {

/// Where roads meet or end.
struct Junction {
    Point position{};
};

/// A stretch of road or street from one junction to the next.
struct Road {
    /// Of Settlement::junctions.
    std::array<std::uint32_t, 2> ends{};
    /// The town whose street it is, or -1 for a road between places.
    std::int32_t town = -1;
    float width = 0;
    /// Of Settlement::points: two or more along its middle, from the first end to the second.
    Range points;
};

/// Where a road passes over ground that is all but impassable, or over a bridge.
struct Crossing {
    std::uint32_t road = 0;
    /// A part of that road's points. They are at the height of the deck, and the ground may be far below.
    Range points;
    /// The number in the .map of its misc_bridge, or -1 if it has none.
    std::int32_t entity_number = -1;
};

struct Town {
    Text name;
    /// The name of its declaration.
    Text kind;
    /// The number in the .map of its misc_town, or of the misc_terrain whose rule found its site.
    std::uint32_t entity_number = 0;
    /// The junction at its centre.
    std::uint32_t junction = 0;
    /// Of Settlement::roads.
    Range streets;
    /// Of Settlement::plots.
    Range plots;
};

/// A level rectangle with a building on it.
struct Plot {
    /// Its middle, on the ground.
    Point origin{};
    /// The direction in which it faces its street, of length 1.
    std::array<float, 2> facing{};
    /// Along `facing`, and across it.
    std::array<float, 2> size{};
    /// Of Settlement::roads.
    std::uint32_t street = 0;
    /// The place in the middle of that street that it faces.
    Point frontage{};
    /// Its building, of Map::instances.
    std::uint32_t instance = 0;
};

/// A point that the builder marked for the roads to reach.
struct Waypoint {
    Text name;
    std::uint32_t entity_number = 0;
    std::uint32_t junction = 0;
};

struct Settlement {
    std::vector<Junction> junctions;
    std::vector<Road> roads;
    std::vector<Point> points;
    std::vector<Crossing> crossings;
    std::vector<Town> towns;
    std::vector<Plot> plots;
    std::vector<Waypoint> waypoints;
};

}  // namespace bmap
