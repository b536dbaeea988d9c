#pragma once

#include <span>
#include <vector>

#include "pools/pools.hpp"
#include "terrain/clearing.hpp"
#include "terrain/height_field.hpp"

namespace bspc {

/// The most objects that the rule can put on the terrain, to which its time and memory are in proportion.
double count_places(const decl::Scatter& rule, const decl::Terrain& terrain);

/// The objects of one rule, which depend on no other. `map` has their variants.
std::vector<PoolEntry> scatter(const PlacedScatter& placed, const PlacedTerrain& terrain, const HeightField& ground,
                               const Clearing& clearing, const bmap::Map& map);

}  // namespace bspc
