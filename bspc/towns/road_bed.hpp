#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "base/lists.hpp"
#include "towns/network.hpp"

namespace bspc::towns {

/// The height that a point of the terrain's grid is to have.
struct Elevation {
    float height = 0;
    /// It is under a deck and nothing else, so the ground may be lower.
    bool is_spanned = false;
};

/// By the points' offsets. Nothing may depend on its order.
using Elevations = std::unordered_map<std::uint32_t, Elevation>;

/// The cells of the terrain that some roads touch, and their corners.
struct RoadBed {
    struct Point {
        std::uint32_t offset = 0;
        /// At first that of the nearest place in the middle of a road, so that the road is level from side to side.
        double height = 0;
        /// A foundation, a bridge or an earlier work has set its height.
        bool is_fixed = false;
        bool is_spanned = false;
        /// The cell of which it is each corner, or kNoIndex.
        std::array<std::uint32_t, 4> cells{kNoIndex, kNoIndex, kNoIndex, kNoIndex};
    };

    /// In order of offset.
    std::vector<Point> points;
    /// The indices of each cell's corners, in the order of Land::corners_of().
    std::vector<std::array<std::uint32_t, 4>> cells;
};

RoadBed make_road_bed(std::span<const Link> links, const Elevations& fixed, const Land& land);

void add_elevations(const RoadBed& bed, Elevations& elevations);

/// That of a road or a deck at the place, and otherwise that of the ground.
double elevation_at(const Elevations& elevations, const Vec2& place, const Land& land);

}  // namespace bspc::towns
