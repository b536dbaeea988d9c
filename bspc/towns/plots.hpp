#pragma once

#include <span>
#include <vector>

#include "towns/road_bed.hpp"
#include "towns/streets.hpp"

namespace bspc::towns {

/// The ground that one of a town's buildings needs, with its yard, in the building's own coordinates.
using Footprint = Eigen::AlignedBox2d;

struct Plot {
    /// Its x axis points at its street.
    Foundation ground;
    /// Of the town's declaration.
    std::size_t building = 0;
    /// The street's link, and the place in the middle of it that the plot faces.
    std::uint32_t link = 0;
    Vec2 frontage = Vec2::Zero();
};

/// What the plots of one town are laid out by.
struct PlotRules {
    const decl::Town* town = nullptr;
    /// For each of its buildings.
    std::vector<Footprint> footprints;
    Vec2 centre = Vec2::Zero();
    double radius = 0;
    std::uint64_t seed = 0;
};

/// In cell diagonals: the furthest beyond its setback that a plot may stand, to find grid points of its own.
constexpr double kFurthestRetreat = 2;

/// Lines both sides of the streets with as many plots as fit, each level with its street. No two share a point of the
/// terrain's grid, and none shares one with a street or with any road that could follow one of the exits.
std::vector<Plot> line_streets(const Streets& streets, const Elevations& street_bed,
                               std::span<const std::vector<GridIndex>> exits, const PlotRules& rules, const Land& land);

}  // namespace bspc::towns
