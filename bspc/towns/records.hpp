#pragma once

#include "towns/country.hpp"
#include "towns/settlement.hpp"

namespace bspc::towns {

// For both, the country must have been cut into the land.

/// Adds the country as a game reads it, with the links between two junctions as one road.
void add_records(const Country& country, std::span<const TownSite> sites, std::span<const GrownTown> towns,
                 const Land& land, Settlement& settlement);

/// The roads and plots that lie on the ground.
GroundWorks works_of(const Country& country, std::span<const GrownTown> towns, const Land& land);

}  // namespace bspc::towns
