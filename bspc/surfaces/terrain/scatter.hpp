#pragma once

#include <vector>

#include "surfaces/level.hpp"

namespace bspc {

/// The objects of all the scatter rules. `map` has the objects and their variants.
std::vector<PoolEntry> scatter_objects(const bmap::Map& map, const Level& level, Context& context);

}  // namespace bspc
