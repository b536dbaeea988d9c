#include "visibility/visibility.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>

#include "base/parallel.hpp"
#include "visibility/flow.hpp"

namespace bspc {
namespace {

/// The octants in which lines rise; adding this to one gives an octant in which they fall.
constexpr unsigned kRisingOctants = 4;

struct Trace {
    /// What each group may see.
    std::vector<Runs> rows;
    std::vector<std::uint8_t> is_cut_short;
    std::size_t steps = 0;
};

/// Follows the lines of four octants from each group, for so many steps. A group that is skipped may see every other.
Trace trace(const Sectors& sectors, unsigned first_octant, std::size_t steps_each,
            std::span<const std::uint8_t> is_skipped) {
    const auto count = static_cast<ChunkGroupIndex>(is_skipped.size());
    Trace result{std::vector<Runs>(count), {is_skipped.begin(), is_skipped.end()}};
    std::vector<std::size_t> budgets(count, steps_each);
    for (unsigned signs = first_octant; signs < first_octant + kRisingOctants; ++signs) {
        const Octant octant(sectors, count, signs);
        for_each_range(count, [&](std::size_t begin, std::size_t end) {
            Flow flow(octant);
            std::vector<ChunkGroupIndex> seen;
            for (auto source = static_cast<ChunkGroupIndex>(begin); source < end; ++source) {
                if (is_skipped[source] != 0) {
                    result.rows[source] = {{0, count}};
                    continue;
                }
                seen.assign(1, source);
                if (!flow.run(source, budgets[source], seen)) {
                    result.is_cut_short[source] = 1;
                }
                result.rows[source] = union_of(result.rows[source], to_runs(seen));
            }
        });
    }
    result.steps = sum_of(budgets, std::size_t{0}, [&](std::size_t left) { return steps_each - left; });
    return result;
}

std::size_t share_of_steps(const Sectors& sectors, std::size_t groups, const VisibilityEffort& effort) {
    constexpr std::size_t kGroupsForEachSampled = 16;
    constexpr std::size_t kMostTimesTheUsual = 3;
    std::size_t share = std::min(effort.steps, kMostTimesTheUsual * effort.usual_steps) / groups;
    if (effort.usual_steps < effort.steps && share > effort.least_steps_each && groups > kGroupsForEachSampled) {
        std::vector<std::uint8_t> is_skipped(groups, 1);
        for (std::size_t group = kGroupsForEachSampled / 2; group < groups; group += kGroupsForEachSampled) {
            is_skipped[group] = 0;
        }
        const std::size_t expected = trace(sectors, 0, share, is_skipped).steps * kGroupsForEachSampled;
        if (expected > effort.usual_steps) {
            // Twice over, since groups that run out of steps make the others trace both ways.
            share = share * effort.usual_steps / expected * effort.usual_steps / expected;
        }
    }
    return std::max(share, effort.least_steps_each);
}

std::vector<Runs> combine(std::vector<Runs> rows, std::span<const Runs> others,
                          Runs (&operation)(const Runs&, const Runs&)) {
    for_each_index(rows.size(), [&](std::size_t i) { rows[i] = operation(rows[i], others[i]); });
    return rows;
}

Runs chunks_of(const Runs& groups, std::span<const std::vector<std::uint32_t>> members) {
    std::vector<std::uint32_t> chunks;
    for (const bmap::Range run : groups) {
        for (const std::vector<std::uint32_t>& of_group : run.of(members)) {
            chunks.insert(chunks.end(), of_group.begin(), of_group.end());
        }
    }
    return to_runs(chunks);
}

}  // namespace

VisibilityEffort effort_of(Visibility level) {
    switch (level) {
        case Visibility::fast:
            return {.sectors_across = {2},
                    .both_ways = false,
                    .steps = 2'000'000,
                    .least_steps_each = 400,
                    .usual_steps = 150'000,
                    .hill_depth = 2,
                    .hill_steps = 640'000'000};
        case Visibility::full:
            return {.sectors_across = {2, 6},
                    .both_ways = true,
                    .steps = 1'000'000'000,
                    .least_steps_each = 500'000,
                    .usual_steps = 1'000'000'000,
                    .hill_depth = 3,
                    .hill_steps = 16'000'000'000};
        case Visibility::none:
            break;
    }
    return {};
}

VisibilityTable compute_visibility(const Chunks& chunks, const VisibilityEffort& effort) {
    std::vector<std::vector<std::uint32_t>> members;
    for (std::uint32_t chunk = 0; chunk < chunks.list.size(); ++chunk) {
        members.resize(std::max<std::size_t>(members.size(), chunks.list[chunk].group + 1));
        members[chunks.list[chunk].group].push_back(chunk);
    }
    const auto count = static_cast<ChunkGroupIndex>(members.size());
    std::vector<Runs> rows(count, {{0, count}});
    std::vector<std::uint8_t> is_cut_short(count);
    for (const Sectors& sectors : chunks.sectors) {
        const std::size_t steps_each = share_of_steps(sectors, count, effort);
        // Each line rises from one of its ends, so half the octants find every pair.
        auto [rising, ran_out, steps] = trace(sectors, 0, steps_each, std::vector<std::uint8_t>(count));
        // A group in the open runs out of steps, and is then taken to see into every room onward. It costs those rooms
        // little to find what they see themselves.
        if (effort.both_ways || std::ranges::count(ran_out, 1) > 0) {
            const Trace falling = trace(sectors, kRisingOctants, steps_each, ran_out);
            rising = combine(std::move(rising), transposed(falling.rows), intersection_of);
        }
        std::ranges::transform(is_cut_short, ran_out, is_cut_short.begin(), std::bit_or<std::uint8_t>());
        rows = combine(std::move(rows), combine(transposed(rising), rising, union_of), intersection_of);
    }
    rows = map_parallel(rows, [&](const Runs& groups) { return chunks_of(groups, members); });

    VisibilityTable table;
    for (std::uint32_t chunk = 0; chunk < chunks.list.size(); ++chunk) {
        table.rows.push_back(rows[chunks.list[chunk].group]);
        if (is_cut_short[chunks.list[chunk].group] != 0) {
            table.cut_short.push_back(ChunkId{chunk});
        }
    }
    return table;
}

std::vector<std::uint32_t> count_visible_triangles(std::span<const Runs> rows, std::span<const Cluster> clusters) {
    // The table is symmetric, so a cluster is seen from the chunks in its own chunks' rows.
    std::map<std::vector<ChunkId>, std::uint32_t> triangles_touching;
    for (const Cluster& cluster : clusters) {
        triangles_touching[cluster.chunks] += cluster.triangle_count;
    }
    std::vector<std::uint32_t> changes(rows.size() + 1);
    for (const auto& [touched, triangles] : triangles_touching) {
        Runs groups;
        for (const ChunkId chunk : touched) {
            groups = union_of(groups, rows[chunk]);
        }
        for (const bmap::Range run : groups) {
            changes[run.first] += triangles;
            changes[run.end()] -= triangles;
        }
    }
    changes.pop_back();
    std::partial_sum(changes.begin(), changes.end(), changes.begin());
    return changes;
}

}  // namespace bspc
