#pragma once

#include <vector>

#include "pipeline/partition.hpp"
#include "visibility/pools.hpp"

namespace bspc {

/// The heights, what the areas say of them, and the coarser clusters. The map must have its chunks, and no meshes yet.
void add_terrains(bmap::Map& map, const World& world, const Partition& partition);

/// The objects of all the scatter rules, for a map that has its objects. `placed` are those of the entities.
std::vector<PoolEntry> scatter_objects(const bmap::Map& map, const Level& level, std::span<const PoolEntry> placed,
                                       Faults& faults);

}  // namespace bspc
