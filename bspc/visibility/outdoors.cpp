#include "visibility/visibility.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "visibility/hills.hpp"

namespace bspc {
namespace {

/// With more chunks than this, the steps go further if each pair is tried less finely.
constexpr std::size_t kManyChunks = 3000;

}  // namespace

VisibilityTable without_hidden_outdoors(VisibilityTable table, const Chunks& chunks, const Grounds& grounds,
                                        std::optional<double> far_distance, const VisibilityEffort& effort) {
    if (effort.steps == 0 || (grounds.list.empty() && !far_distance)) {
        return table;
    }
    std::vector<Runs>& rows = table.rows;
    std::vector<Hills> hills;
    hills.reserve(grounds.list.size());
    for (const Ground& ground : grounds.list) {
        hills.emplace_back(ground, effort.hill_depth - (rows.size() > kManyChunks ? 1 : 0));
    }
    const auto is_hidden = [&](const Chunk& a, const Chunk& b, std::int64_t& steps) {
        const int ground = grounds.of_area[a.area];
        return (far_distance && a.bounds.exteriorDistance(b.bounds) > *far_distance) ||
               (steps > 0 && ground >= 0 && ground == grounds.of_area[b.area] && grounds.list[ground].is_opaque &&
                hills[ground].block_sight(a.bounds, b.bounds, steps));
    };
    // Each pair is tried once, from its later chunk. Chunks in the air need next to none of their share.
    const auto steps_per_pair = static_cast<std::int64_t>(effort.hill_steps * 4 / rows.size() / rows.size());
    std::vector<std::int64_t> steps(rows.size());
    for_each_index(rows.size(), [&](std::size_t own) {
        std::int64_t left = steps_per_pair * static_cast<std::int64_t>(own) + 1;
        std::vector<std::uint32_t> kept = {static_cast<std::uint32_t>(own)};
        for (const bmap::Range run : rows[own]) {
            for (std::uint32_t other = run.first; other < run.end() && other < own; ++other) {
                if (!is_hidden(chunks.list[own], chunks.list[other], left)) {
                    kept.push_back(other);
                }
            }
        }
        rows[own] = to_runs(kept);
        steps[own] = left;
    });
    const std::vector<Runs> columns = transposed(rows);
    for (std::uint32_t own = 0; own < rows.size(); ++own) {
        rows[own] = union_of(rows[own], columns[own]);
        if (steps[own] <= 0 && std::ranges::count(table.cut_short, ChunkId{own}) == 0) {
            table.cut_short.push_back(ChunkId{own});
        }
    }
    return table;
}

}  // namespace bspc
