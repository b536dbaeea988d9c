#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "input/scene.hpp"

namespace bspc {

/// The entries of the objects that entities place, less those that are hidden, inlined or have nothing to them.
std::vector<PoolEntry> entries_of_entities(const bmap::Map& map, const Scene& scene);

/// As the .bmap has them.
struct Pools {
    std::vector<bmap::Pool> list;
    std::vector<bmap::Instance> instances;
    std::vector<bmap::Range> reaches;
    std::vector<std::uint32_t> reach_chunks;
    /// For each entity's number, its instance or -1. It ends with the last entity that has one.
    std::vector<std::int32_t> instance_of_entity;
    /// For each of the scattered entries, its instance.
    std::vector<std::uint32_t> instance_of_scattered;
};

/// Sorts the entries into a pool for each chunk, and one for what moves. `map` has its chunks, objects and variants.
Pools build_pools(const bmap::Map& map, std::span<const PoolEntry> placed, std::span<const PoolEntry> scattered);

}  // namespace bspc
