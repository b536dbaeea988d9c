#pragma once

#include <vector>

#include "towns/grading.hpp"
#include "towns/plots.hpp"

namespace bspc::towns {

struct GrownTown {
    /// Node 0 is its centre.
    Network streets;
    std::vector<Plot> plots;
    /// How many plots it should have.
    std::size_t houses = 0;
    /// For each of its declaration's buildings.
    std::vector<Footprint> footprints;
    /// The paths by which roads may come in. No plot is in their way.
    std::vector<std::vector<GridIndex>> exits;
    /// Of its streets and plots.
    Elevations elevations;
    std::vector<SteepPlace> too_steep;
};

/// Lays out a town from its site and the natural ground alone, so that no other town and no road can change it.
GrownTown grow_town(const TownSite& site, const Scene& scene, const Land& land, const CostMap& map);

}  // namespace bspc::towns
