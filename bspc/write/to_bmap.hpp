#pragma once

#include <span>

#include "formats/bmap.hpp"
#include "pipeline/partition.hpp"

namespace bspc {

/// The level must have a world. `tables` are those that its materials' expressions index.
bmap::Map to_bmap(const Level& level, const Partition& partition, const formats::Map& source,
                  std::span<const decl::Table> tables, Cache* cache, Faults& faults);

}  // namespace bspc
