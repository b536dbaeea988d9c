#pragma once

// The stage that founds towns, joins them by roads, and cuts both into the ground.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "surfaces/level.hpp"
#include "surfaces/terrain/shaped_ground.hpp"

namespace bspc {

/// The roads, towns and plots of all a map's terrains.
struct Settlement {
    /// Without their texts and instances.
    bmap::Settlement records;
    /// For each town, its name and that of its declaration.
    std::vector<std::array<std::string, 2>> town_names;
    std::vector<std::string> waypoint_names;
    /// For each plot.
    std::vector<PoolEntry> buildings;
};

/// What the builder has put in the map, which roads and plots keep clear of.
struct Surroundings {
    const AreaTree& tree;
    const Brushes& brushes;
    /// For each of the source's brush entities.
    std::span<const CarvedEntity> entities;
};

/// Changes the heights of `grounds`, and adds their works. Nothing if towns overlap or cannot be reached, which is an
/// error.
std::optional<Settlement> settle(const MapSource& source, const Surroundings& surroundings,
                                 std::span<ShapedGround> grounds, Context& context);

}  // namespace bspc
