#pragma once

// Roads, towns, and the rules that find sites for towns. Lengths are in the game's units, and angles in degrees.

#include <array>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "decl/terrain.hpp"

namespace decl {

/// How the roads and streets of a terrain are routed and built.
struct Road {
    std::string name;  ///< Canonical.
    float width = 192;
    /// The most that a road or a street may rise, in percent.
    float gradient = 12;
    /// The distance between the places that a route is chosen from. Without it, the compiler chooses.
    std::optional<float> cell;
    /// Ground that is steeper than this, or outside these heights, is all but impassable.
    float max_slope = 40;
    Interval height{std::numeric_limits<float>::lowest(), std::numeric_limits<float>::max()};
    /// What a climb at the full gradient adds to the cost of level ground, which is 1.
    float slope_cost = 1;
    /// The painted cost, as a share of `cost`. Where an image is white, the ground is all but impassable.
    Pattern pattern;
    float cost = 10;
    /// The cost of going along an earlier road.
    float reuse = 0.4F;
    /// How much steeper than the ground a cutting or an embankment is.
    float bank = 25;
};

/// The name of a declaration, and how often it is drawn beside the others of its list.
struct Weighted {
    std::string name;  ///< Canonical.
    float weight = 1;
};

/// A kind of town.
struct Town {
    static constexpr int kMostHouses = 5000;

    std::string name;  ///< Canonical.
    /// Objects, each with its front toward +x.
    std::vector<Weighted> buildings;
    /// The least and the most.
    std::array<int, 2> houses{};
    float street_width = 128;
    /// The level ground round each building.
    float yard = 16;
    /// The least distance from a street's edge to a plot.
    float setback = 0;
    /// The steepest ground that is built on.
    float max_slope = 20;
    /// The furthest that a street or a plot may be from the centre. Without it, the compiler chooses.
    std::optional<float> radius;
    /// The share of the dead ends that look for a street to join.
    float loops = 0.75F;
    int seed = 0;
};

/// A rule that finds places for towns.
struct Sites {
    static constexpr int kMostTowns = 256;
    static constexpr std::size_t kMostResources = 16;

    std::string name;  ///< Canonical.
    std::vector<Weighted> towns;
    int count = 0;
    /// The least distance between two towns' centres.
    float spacing = 0;
    /// A site needs the mean of these to be above the threshold. Their own seeds are not used.
    std::vector<Pattern> resources;
    float threshold = 0.5F;
    Interval slope{0, 10};
    Interval height{std::numeric_limits<float>::lowest(), std::numeric_limits<float>::max()};
    int seed = 0;
};

}  // namespace decl
