#pragma once

#include <span>
#include <vector>

#include "bspc/compile.hpp"
#include "chunks/clusters.hpp"
#include "visibility/runs.hpp"

namespace bspc {

struct VisibilityEffort {
    /// See SubdivisionSizes. Small sectors let small walls count, but merge beams more often, so each size is traced.
    std::vector<double> sectors_across;
    /// Trace each pair of chunks from both ends, and keep it only if both agree.
    bool both_ways = false;
    /// What one trace may spend on each viewer: an equal share of the first, but no less than the second.
    /// A step takes one beam through one opening.
    std::size_t steps = 0;
    std::size_t least_steps_each = 0;
    /// See Hills.
    int hill_depth = 0;
};

VisibilityEffort effort_of(Visibility level);

struct VisibilityTable {
    /// For each chunk, those that may be seen from anywhere in it, itself included. The table is symmetric.
    std::vector<Runs> rows;
    /// The chunks whose steps ran out, so that their rows are safe but looser.
    std::vector<ChunkIndex> cut_short;
};

/// Leaves out no pair of chunks that a line through open space joins. With no sectors, leaves out none at all.
VisibilityTable compute_visibility(const Chunks& chunks, const VisibilityEffort& effort);

/// For each chunk, the triangles of all the clusters that touch a chunk in its row.
std::vector<std::uint32_t> count_visible_triangles(std::span<const Runs> rows, std::span<const Cluster> clusters);

}  // namespace bspc
