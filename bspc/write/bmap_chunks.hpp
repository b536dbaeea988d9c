#pragma once

#include "formats/bmap.hpp"
#include "pipeline/partition.hpp"

namespace bspc {

/// Adds the tree, the chunks, their clusters and the visibility table. The map must have its areas, and the world's
/// surfaces must be its first.
void add_chunks(bmap::Map& map, const Partition& partition);

}  // namespace bspc
