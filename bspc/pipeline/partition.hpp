#pragma once

#include <vector>

#include "pipeline/level.hpp"
#include "visibility/visibility.hpp"

namespace bspc {

/// What a .bmap has beyond a .proc: the world in chunks, and what each of them sees.
struct Partition {
    Chunks chunks;
    std::vector<Cluster> clusters;
    /// By chunk.
    std::vector<Runs> visible;
    std::vector<std::uint32_t> visible_triangles;
    std::optional<double> far_distance;
};

/// Reorders the triangles of the world's surfaces.
Partition partition_world(Level& level, const formats::Map& map, const CompileOptions& options, Faults& faults,
                          StageLog& log);

}  // namespace bspc
