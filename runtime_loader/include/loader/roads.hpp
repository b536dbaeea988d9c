#pragma once

// Finding towns and roads, and the way from one place to another. bmap::Map::settlement has the records themselves.

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "formats/bmap.hpp"

namespace loader {

/// A place in the middle of a road or a street.
struct RoadPoint {
    /// Of the settlement's roads.
    std::uint32_t road = 0;
    bmap::Point position{};
    /// From the point that was asked about, as seen from above. That is on the road if this is under half its width.
    double distance = 0;
};

/// Any number of threads may use it at once.
class Roads {
public:
    /// The map must be one that was read, and must outlive this.
    explicit Roads(const bmap::Map& map);
    explicit Roads(const bmap::Map&&) = delete;

    /// The junction at the town or the waypoint of this name, in any letter case.
    [[nodiscard]] std::optional<std::uint32_t> find(std::string_view name) const;

    /// Nothing in a map without roads. It looks at the bounds of every road, and at the points of the nearer ones.
    [[nodiscard]] std::optional<RoadPoint> nearest(double x, double y) const;

    /// The points of the shortest way from one junction to another. There are none if no roads join the two. Throws
    /// std::out_of_range for a junction that does not exist.
    [[nodiscard]] std::vector<bmap::Point> route(std::uint32_t from, std::uint32_t to) const;

private:
    struct Measures {
        double length = 0;
        bmap::Point low{};
        bmap::Point high{};
    };

    const bmap::Map* map_;
    /// For each road.
    std::vector<Measures> measures_;
    /// For each junction, the roads that end there.
    std::vector<std::vector<std::uint32_t>> roads_at_;
};

}  // namespace loader
