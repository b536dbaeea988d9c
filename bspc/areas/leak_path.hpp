#pragma once

#include <span>
#include <vector>

#include "areas/flood.hpp"

namespace bspc {

struct Leak {
    Seed seed;
    /// From the outside to the seed, through open space.
    std::vector<Vec3> path;
};

/// The shortest way out from any of the seeds, all of which have one. It keeps clear of edges where there is room, so
/// that it shows in an editor.
Leak trace_leak(const Seal& seal, std::span<const PlacedSeed> seeds);

/// Names the entity, and the brushes on the path that a builder may have expected to seal.
void report_leak(const Leak& leak, const formats::Map& map, const Brushes& brushes, const Materials& materials,
                 Faults& faults);

}  // namespace bspc
