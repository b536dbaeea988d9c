#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "bspc/compile.hpp"
#include "formats/bmap.hpp"
#include "surfaces/terrain/ground.hpp"
#include "visibility/chunks.hpp"

namespace bspc {

// Sets of chunks as runs of numbers. Near chunks have near numbers, so there are far fewer runs than members.

/// Ascending, with a gap between each run and the next.
using Runs = std::vector<bmap::Range>;

/// The numbers may be in any order, and repeat.
Runs to_runs(std::span<const std::uint32_t> numbers);

Runs union_of(const Runs& a, const Runs& b);
Runs intersection_of(const Runs& a, const Runs& b);

/// Row i of the result holds j where row j of the square table holds i.
std::vector<Runs> transposed(std::span<const Runs> table);

struct VisibilityEffort {
    /// See SubdivisionSizes. Small sectors let small walls count, but merge bundles more often, so each size is traced.
    std::vector<double> sectors_across;
    /// Trace each pair of chunks from both ends, and keep it only if both agree.
    bool both_ways = false;
    /// One trace may spend an equal share of `steps` on each group, but never less than `least_steps_each`.
    /// A step takes one bundle through one opening. A level with many triangles is given more `steps`.
    std::size_t steps = 0;
    std::size_t least_steps_each = 0;
    /// Most groups need a small part of their share. Where a sample shows that all together would take more than this,
    /// the shares are cut. It grows with the triangles too.
    std::size_t usual_steps = 0;
    /// See Hills.
    int hill_depth = 0;
    /// The places that Hills may try, for all pairs of chunks together.
    std::uint64_t hill_steps = 0;
};

VisibilityEffort effort_of(Visibility level);

struct VisibilityTable {
    /// For each chunk, those that may be seen from anywhere in it, itself included. The table is symmetric.
    std::vector<Runs> rows;
    /// The chunks whose steps ran out, so that their rows are safe but looser.
    std::vector<ChunkId> cut_short;
};

/// Lists every pair of chunks that a line through open space joins, and perhaps more. With no sectors, lists all pairs.
VisibilityTable compute_visibility(const Chunks& chunks, const VisibilityEffort& effort);

/// For each chunk, the triangles of all the clusters that touch a chunk in its row.
std::vector<std::uint32_t> count_visible_triangles(std::span<const Runs> rows, std::span<const Cluster> clusters);

/// Takes out the pairs of chunks that are further apart than the far distance, and the pairs that are outdoors on one
/// terrain and hidden from each other by its hills.
VisibilityTable without_hidden_outdoors(VisibilityTable table, const Chunks& chunks, const Grounds& grounds,
                                        std::optional<double> far_distance, const VisibilityEffort& effort);

}  // namespace bspc
