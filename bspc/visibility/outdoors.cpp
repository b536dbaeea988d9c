#include "visibility/outdoors.hpp"

#include "parallel.hpp"
#include "visibility/hills.hpp"

namespace bspc {

std::vector<Runs> without_hidden_outdoors(std::vector<Runs> rows, const Chunks& chunks, const Grounds& grounds,
                                          std::optional<double> far_distance, int depth) {
    if (grounds.list.empty() && !far_distance) {
        return rows;
    }
    std::vector<Hills> hills;
    hills.reserve(grounds.list.size());
    for (const Ground& ground : grounds.list) {
        hills.emplace_back(ground, depth);
    }
    const auto is_hidden = [&](const Chunk& a, const Chunk& b) {
        const int ground = grounds.of_area[a.area];
        return (far_distance && a.bounds.exteriorDistance(b.bounds) > *far_distance) ||
               (ground >= 0 && ground == grounds.of_area[b.area] && grounds.list[ground].is_opaque &&
                hills[ground].part(a.bounds, b.bounds));
    };
    // Each pair is tried once, from its later chunk.
    for_each_index(rows.size(), [&](std::size_t own) {
        std::vector<ChunkIndex> kept = {static_cast<ChunkIndex>(own)};
        for (const bmap::Range run : rows[own]) {
            for (ChunkIndex other = run.first; other < run.end() && other < own; ++other) {
                if (!is_hidden(chunks.list[own], chunks.list[other])) {
                    kept.push_back(other);
                }
            }
        }
        rows[own] = to_runs(kept);
    });
    const std::vector<Runs> columns = transposed(rows);
    for_each_index(rows.size(), [&](std::size_t own) { rows[own] = union_of(rows[own], columns[own]); });
    return rows;
}

}  // namespace bspc
