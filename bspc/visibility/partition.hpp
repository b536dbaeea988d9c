#pragma once

// The stages that divide the areas into chunks, and find what each chunk sees.

#include "surfaces/level.hpp"
#include "visibility/visibility.hpp"

namespace bspc {

struct Partition {
    Chunks chunks;
    Clusters clusters;
    std::optional<double> far_distance;
};

Partition partition_world(const Level& level, Context& context);

/// By chunk.
struct VisibleSets {
    std::vector<Runs> chunks;
    std::vector<std::uint32_t> triangle_counts;
};

VisibleSets find_visible_sets(const Partition& partition, const Level& level, Context& context);

}  // namespace bspc
