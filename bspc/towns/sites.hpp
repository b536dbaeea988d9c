#pragma once

#include <vector>

#include "input/faults.hpp"
#include "towns/cost_map.hpp"
#include "towns/land.hpp"

namespace bspc::towns {

/// The towns that entities place, and then those that the terrain's rules find. No site depends on what a town is like.
std::vector<TownSite> find_sites(const Land& land, const CostMap& map, Faults& faults);

}  // namespace bspc::towns
