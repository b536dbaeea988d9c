#include "partition.hpp"

#include <fmt/format.h>

#include "parallel.hpp"
#include "sources/entity_keys.hpp"

namespace bspc {
namespace {

double chunk_size_of(const formats::Map& map, const CompileOptions& options, Faults& faults) {
    constexpr std::string_view kKey = "chunk_size";
    std::optional<double> size = EntityKeys(map, 0).number(kKey);
    if (size && (*size < kLeastChunkSize || *size > kGreatestChunkSize)) {
        faults.report(rules::kInvalidKey, 0, kKey,
                      fmt::format("'{}' must be a number from {} to {}, so this one is ignored", kKey, kLeastChunkSize,
                                  kGreatestChunkSize));
        size.reset();
    }
    return std::clamp<double>(options.chunk_size.value_or(size.value_or(options.default_chunk_size)), kLeastChunkSize,
                              kGreatestChunkSize);
}

std::vector<std::vector<Vec3>> things_to_draw(const Level& level) {
    const World& world = *level.world;
    std::vector<std::vector<Vec3>> things(world.tree.area_count);
    for (const Surface& surface : world.surfaces) {
        for (const auto& [a, b, c] : surface.triangles) {
            things[surface.area].emplace_back(
                (surface.vertices[a].position + surface.vertices[b].position + surface.vertices[c].position) / 3);
        }
    }
    const std::vector<Contents> areas = map_parallel(level.scene.placed, [&](const PlacedObject& placed) {
        // An origin is often on the floor.
        return placed.is_inlined ? kSolid : world.tree.contents_at(to_vector(placed.placement.origin) + Vec3::UnitZ());
    });
    for (std::size_t i = 0; i < areas.size(); ++i) {
        if (is_area(areas[i])) {
            things[areas[i]].push_back(to_vector(level.scene.placed[i].placement.origin));
        }
    }
    return things;
}

void report_cut_short(std::span<const ChunkIndex> cut_short, const Chunks& chunks, Faults& faults) {
    if (!cut_short.empty()) {
        const Vec3& first = chunks.list[cut_short.front()].point;
        faults.report(rules::kVisibilityBounded, 0, "classname",
                      fmt::format("{} of {} chunks, such as the one at {}, see too much to trace in full, so more will "
                                  "be drawn from them than is needed; use larger chunks, or '--vis full'",
                                  cut_short.size(), chunks.list.size(), describe(first)),
                      first);
    }
}

}  // namespace

Partition partition_world(Level& level, const formats::Map& map, const CompileOptions& options, Faults& faults,
                          StageLog& log) {
    log.start("chunks");
    World& world = *level.world;
    const VisibilityEffort effort = effort_of(options.visibility);
    Partition partition{
        build_chunks(world.tree, things_to_draw(level), {chunk_size_of(map, options, faults), effort.sectors_across})};
    const Chunks& chunks = partition.chunks;
    partition.clusters = cluster_triangles(world.surfaces, chunks);
    log.count("chunks", chunks.list.size());
    log.count("nodes", chunks.tree.nodes.size());
    log.count("clusters", partition.clusters.size());

    log.start("visibility");
    VisibilityTable table = compute_visibility(chunks, effort);
    report_cut_short(table.cut_short, chunks, faults);
    partition.visible = std::move(table.rows);
    partition.visible_triangles = count_visible_triangles(partition.visible, partition.clusters);
    std::size_t pairs = 0;
    for (const Runs& row : partition.visible) {
        for (const bmap::Range run : row) {
            pairs += run.count;
        }
    }
    log.count("sectors", chunks.sectors.empty() ? 0 : chunks.sectors.back().viewer_of.size());
    log.count("openings", chunks.sectors.empty() ? 0 : chunks.sectors.back().openings.size());
    log.count("visible_pairs", pairs);
    log.count("chunks_cut_short", table.cut_short.size());
    return partition;
}

}  // namespace bspc
