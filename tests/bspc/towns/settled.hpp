#pragma once

// Compiles a terrain with towns, and measures what was built by brute force, from the .bmap alone.

#include <functional>

#include "bspc/support/outdoors.hpp"
#include "loader/roads.hpp"
#include "loader/world.hpp"

namespace bspc::testing {

TestEntity town(const std::string& name, double x, double y, Keys keys = {});
TestEntity waypoint(const std::string& name, double x, double y);

/// A PNG of 129 x 129 pixels. `level` gives 0 to 1 for a point of a terrain of that half-width about the origin.
std::string painted(double half_width, const std::function<double(double x, double y)>& level);

/// The game declares the town `village`, of `cottage` and `barn`, besides what is given.
struct Settled {
    PropResult compiled;
    /// Null if the map did not compile.
    std::unique_ptr<loader::World> world;

    Settled(const std::string& declarations, const TestMap& map, support::Files files = {},
            const CompileOptions& options = {});

    [[nodiscard]] const bmap::Settlement& records() const { return compiled.map.settlement; }
    [[nodiscard]] std::vector<std::string> rules() const { return compiled.rules(); }
    [[nodiscard]] std::string messages() const;
    [[nodiscard]] double ground_at(const Vec2& place) const;

    [[nodiscard]] const bmap::Town& town(std::string_view name) const;
    [[nodiscard]] std::vector<Vec3> route(std::string_view from, std::string_view to) const;
    /// Of the roads that are no town's streets.
    [[nodiscard]] double road_length() const;

    /// Calls `visit` on places 16 units apart on every road and street, from edge to edge, but not on crossings.
    void for_each_on_roads(const std::function<void(const Vec2&)>& visit) const;
    /// In percent: the steepest that the ground is under any of those, in any direction.
    [[nodiscard]] double steepest_road() const;

    /// The pairs of a plot and a road, or of two plots, that overlap.
    [[nodiscard]] int count_overlaps() const;
    /// The junctions that no roads join to the first.
    [[nodiscard]] int count_unreached() const;
};

/// Walks the loader's mover from each point to the next, and counts those that it does not get to on the ground.
int count_missed_on_foot(const loader::World& world, std::span<const Vec3> way);

/// Counter-clockwise.
std::array<Vec2, 4> corners_of(const bmap::Plot& plot);

/// 0 where they meet.
double distance_between(const std::array<Vec2, 4>& rectangle, const Vec2& from, const Vec2& to);

}  // namespace bspc::testing
