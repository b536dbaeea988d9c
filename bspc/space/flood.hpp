#pragma once

#include <span>
#include <vector>

#include "input/materials.hpp"
#include "space/seal.hpp"

namespace bspc {

struct PlacedSeed {
    Seed seed;
    NodeIndex leaf = 0;
};

/// A sealed space that holds no seed.
struct EmptySpace {
    Box bounds;
    double volume = 0;
    /// The middle of its largest leaf.
    Vec3 point = Vec3::Zero();
};

struct Flood {
    int area_count = 0;
    /// The seeds that reach the outside. If there are any, the map has no areas.
    std::vector<PlacedSeed> leaking;
    /// The other seeds in or beside open space, and those in solid.
    std::vector<PlacedSeed> sealed;
    std::vector<Seed> buried;
    std::vector<EmptySpace> empty_spaces;
};

enum class Outside : std::uint8_t {
    is_a_leak,
    /// The outside may be an area. If no seed is in open space, every sealed space is an area too.
    is_an_area,
};

/// Gives each open leaf of the seal to an area or to the void. An area is a connected space, up to the areaportals,
/// that a seed can reach through them.
///
/// A seed in solid is ignored. One that lies on a surface counts for the space beside it, but is not a leak if that is
/// the outside and the map is otherwise sound. Nor is a seed that may be outside.
Flood flood_areas(Seal& seal, std::span<const Seed> seeds, Outside outside = Outside::is_a_leak);

}  // namespace bspc
