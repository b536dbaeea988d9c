#include "visibility/partition.hpp"

#include <fmt/format.h>

#include <ranges>

#include "base/parallel.hpp"
#include "geometry/encoding.hpp"
#include "input/entity_keys.hpp"
#include "surfaces/deforms.hpp"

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

std::optional<double> far_distance_of(const formats::Map& map, Faults& faults) {
    constexpr std::string_view kKey = "far_distance";
    const std::optional<double> distance = EntityKeys(map, 0).number(kKey);
    if (distance && *distance < 1) {
        faults.report(rules::kInvalidKey, 0, kKey,
                      fmt::format("'{}' must be a number of at least 1, so this one is ignored", kKey));
        return std::nullopt;
    }
    return distance;
}

Tiling tiling_of(const HeightField& field) {
    // In units. A player who walks on a tile's highest point is still in its lower chunk.
    constexpr double kHeadroom = 128;
    Tiling tiling{field.corner(), field.cell_size() * kTileCells, field.tiles()};
    const Eigen::Map<const Eigen::MatrixXf> heights(field.heights.data(), field.cells().x() + 1, field.cells().y() + 1);
    for (int y = 0; y < field.cells().y(); y += kTileCells) {
        for (int x = 0; x < field.cells().x(); x += kTileCells) {
            const GridIndex size = (field.cells() - GridIndex(x, y)).cwiseMin(kTileCells).array() + 1;
            tiling.ceilings.push_back(
                std::ceil(field.grid.origin[2] + heights.block(x, y, size.x(), size.y()).maxCoeff() + kHeadroom));
        }
    }
    return tiling;
}

std::vector<AreaDetail> details_of(const Level& level) {
    const World& world = level.world;
    std::vector<AreaDetail> details(world.tree.area_count);
    for (std::size_t area = 0; area < details.size(); ++area) {
        if (const int ground = world.grounds.of_area[area]; ground >= 0) {
            details[area].tiling = tiling_of(world.grounds.list[ground].field);
        }
    }
    for (const Surface& surface : world.surfaces) {
        for (const auto& [a, b, c] :
             std::span(surface.triangles).first(surface.is_tile ? 0 : surface.triangles.size())) {
            details[surface.area].drawn.emplace_back(
                (surface.vertices[a].position + surface.vertices[b].position + surface.vertices[c].position) / 3);
        }
    }
    const auto areas = map_parallel(level.source.scene.placed, [&](const PlacedObject& placed) {
        // An origin is often on the floor.
        return placed.is_inlined ? std::nullopt
                                 : world.tree.area_at(to_vector(placed.placement.origin) + Vec3::UnitZ());
    });
    for (std::size_t i = 0; i < areas.size(); ++i) {
        if (areas[i]) {
            details[*areas[i]].drawn.push_back(to_vector(level.source.scene.placed[i].placement.origin));
        }
    }
    return details;
}

/// The steps grow with the level, so that visibility keeps its share of the compile.
VisibilityEffort effort_for(std::size_t triangles, Visibility level) {
    constexpr std::size_t kTrianglesOfASmallLevel = 44'000;
    VisibilityEffort effort = effort_of(level);
    const std::size_t in_proportion = effort.steps / kTrianglesOfASmallLevel * triangles;
    effort.steps = std::max(effort.steps, in_proportion);
    effort.usual_steps = std::max(effort.usual_steps, in_proportion);
    return effort;
}

void report_cut_short(std::span<const ChunkId> cut_short, const Chunks& chunks, Faults& faults) {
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

Partition partition_world(const Level& level, Context& context) {
    const MapSource& source = level.source;
    const AreaTree& tree = level.world.tree;
    std::vector<AreaDetail> details = details_of(level);
    const SubdivisionSizes sizes{chunk_size_of(source.map(), context.options, context.faults),
                                 effort_of(context.options.visibility).sectors_across};
    const auto make = [&] { return build_chunks(tree, std::move(details), sizes); };
    Partition partition{encoding::cached_result(context.options.cache, "chunks", make, tree, details, sizes)};
    partition.far_distance = far_distance_of(source.map(), context.faults);
    partition.clusters = cluster_triangles(level.world.surfaces, partition.chunks, [&](const Surface& surface) {
        const MaterialTraits& material = source.materials[surface.material];
        // The sky shows however far away it is.
        if (partition.far_distance && material.sky) {
            return 2 * kWorldExtent;
        }
        const auto corner = [&](std::size_t i) { return surface.vertices[surface.triangles[i / 3][i % 3]].position; };
        return material.deformed ? deform_reach(material, longest_edge_of(3 * surface.triangles.size(), corner)) : 0;
    });
    context.log.count("chunks", partition.chunks.list.size());
    context.log.count("nodes", partition.chunks.tree.nodes.size());
    context.log.count("clusters", partition.clusters.list.size());
    return partition;
}

VisibleSets find_visible_sets(const Partition& partition, const Level& level, Context& context) {
    const Grounds& grounds = level.world.grounds;
    const Chunks& chunks = partition.chunks;
    const std::size_t triangles = sum_of(level.models, count_triangles(level.world.surfaces),
                                         [](const BrushModel& model) { return count_triangles(model.surfaces); });
    const VisibilityEffort effort = effort_for(triangles, context.options.visibility);
    const auto make = [&] {
        return without_hidden_outdoors(compute_visibility(chunks, effort), chunks, grounds, partition.far_distance,
                                       effort);
    };
    VisibilityTable table = encoding::cached_result(context.options.cache, "visibility", make, chunks, grounds.list,
                                                    grounds.of_area, partition.far_distance, effort);
    report_cut_short(table.cut_short, chunks, context.faults);
    std::size_t pairs = 0;
    for (const bmap::Range run : table.rows | std::views::join) {
        pairs += run.count;
    }
    context.log.count("sectors", chunks.sectors.empty() ? 0 : chunks.sectors.back().group_of.size());
    context.log.count("openings", chunks.sectors.empty() ? 0 : chunks.sectors.back().openings.size());
    context.log.count("visible_pairs", pairs);
    context.log.count("chunks_cut_short", table.cut_short.size());
    std::vector<std::uint32_t> triangle_counts = count_visible_triangles(table.rows, partition.clusters.list);
    return {std::move(table.rows), std::move(triangle_counts)};
}

}  // namespace bspc
