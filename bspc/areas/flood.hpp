#pragma once

#include <span>
#include <vector>

#include "areas/seal.hpp"
#include "sources/seeds.hpp"

namespace bspc {

struct PlacedSeed {
    Seed seed;
    NodeIndex leaf = 0;
};

struct Flood {
    int area_count = 0;
    /// The seeds that reach the outside. If there are any, the map has no areas.
    std::vector<PlacedSeed> leaking;
};

/// Gives each open leaf of the seal to an area or to the void. An area is a connected space, up to the areaportals,
/// that a seed can reach through them.
///
/// A seed in solid is ignored. One that lies on a surface counts for the space beside it, but is not a leak if that is
/// the outside and the map is otherwise sound.
Flood flood_areas(Seal& seal, std::span<const Seed> seeds);

}  // namespace bspc
