#pragma once

#include <vector>

#include "input/draws.hpp"
#include "towns/network.hpp"
#include "towns/path_search.hpp"

namespace bspc::towns {

/// How one town's streets grow. Lengths are in units.
struct StreetRules {
    double width = 0;
    /// The least distance between two streets that leaves room for a row of plots along each.
    double block = 0;
    /// From the centre, for the middle of any street.
    double radius = 0;
    /// How far from the middle of a street the town can be in a road's way.
    double reach = 0;
    /// The most that the ground may rise in each unit, at the end of a street.
    double steepest = 0;
    double loops = 0;
    std::uint64_t seed = 0;
};

/// The streets of one town, on a part of the cost map that is its own.
class Streets {
public:
    /// Node 0 is the centre. It is at `centre` if the ground there is open, and otherwise at the nearest that is.
    Streets(const Land& land, const CostMap& whole, const Vec2& centre, const StreetRules& rules);

    [[nodiscard]] const Network& network() const { return network_; }
    [[nodiscard]] const CostMap& map() const { return map_; }
    [[nodiscard]] double length() const { return length_; }

    /// Joins random places near the streets to them, until they are so long. Returns false if no such place is left.
    bool grow_to(double length);

    /// Joins dead ends to the streets ahead of them that are a long way round.
    void link_dead_ends();

    /// The paths by which roads may come in, from all sides and from the waypoints within the town. They have no steps
    /// that are built, and each starts at a street.
    [[nodiscard]] std::vector<std::vector<GridIndex>> find_exits();

private:
    [[nodiscard]] const Vec2& centre() const { return network_.nodes().front().position; }
    std::optional<GridIndex> draw_place();
    /// Does nothing, and returns false, for a route that is no fit street.
    bool add_street(const std::optional<Route>& route);
    void keep_away_from(const Vec2& point);
    [[nodiscard]] std::optional<GridIndex> loop_target(std::uint32_t dead_end) const;
    [[nodiscard]] Cost dearest_street() const;

    const Land* land_;
    StreetRules rules_;
    CostMap map_;
    Network network_;
    PathSearch search_;
    Draws draws_;
    /// For each place, whether it is too near a street to start another, or has been tried.
    std::vector<bool> is_spent_;
    double length_ = 0;
};

}  // namespace bspc::towns
