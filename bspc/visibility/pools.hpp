#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "formats/bmap.hpp"

namespace bspc {

struct PoolEntry {
    /// An index into the map's variants.
    std::uint32_t variant = 0;
    std::uint32_t entity_number = 0;
    /// Without the size that its object gives.
    bmap::Placement placement;
};

/// Adds the pools and their instances to a map that has its chunks, objects and variants.
/// Returns each entry's index among the instances.
std::vector<std::uint32_t> add_pools(bmap::Map& map, std::span<const PoolEntry> entries);

}  // namespace bspc
