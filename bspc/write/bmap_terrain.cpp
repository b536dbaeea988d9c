#include "write/bmap_terrain.hpp"

#include <fmt/format.h>

#include "base/parallel.hpp"
#include "decl/rules.hpp"
#include "surfaces/terrain/scatter.hpp"
#include "write/bmap_builder.hpp"

namespace bspc {
namespace {

/// A level is drawn from this many times its error away. That is then under 2 pixels, in a picture 1,080 high with a
/// field of 60 degrees.
constexpr double kErrorsAway = 512;

void add_coarser_clusters(bmap::Map& map, std::size_t cluster, const Surface& surface) {
    for (const auto& [error, triangles] : surface.coarser) {
        bmap::Cluster coarser = map.clusters[cluster];
        coarser.bounds = map.surfaces[coarser.surface].bounds;
        coarser.distance = to_finite_float(error * kErrorsAway);
        coarser.indices = {static_cast<std::uint32_t>(map.indices.size()),
                           static_cast<std::uint32_t>(3 * triangles.size())};
        for (const Triangle& triangle : triangles) {
            map.indices.insert(map.indices.end(), triangle.begin(), triangle.end());
        }
        map.clusters[cluster].coarser = static_cast<std::int32_t>(map.clusters.size());
        cluster = map.clusters.size();
        map.clusters.push_back(coarser);
    }
}

}  // namespace

void add_terrains(bmap::Map& map, const World& world, const Partition& partition) {
    for (const Ground& ground : world.grounds.list) {
        map.terrains.emplace_back(ground.field.grid).heights =
            BmapBuilder::append(map.heights, ground.field.heights, std::identity{});
    }
    for (std::size_t area = 0; area < map.areas.size(); ++area) {
        map.areas[area].terrain = world.grounds.of_area[area];
        map.areas[area].far_distance = to_finite_float(partition.far_distance.value_or(0));
    }
    for (std::size_t cluster = 0; cluster < partition.clusters.size(); ++cluster) {
        add_coarser_clusters(map, cluster, world.surfaces[partition.clusters[cluster].surface]);
    }
}

std::vector<PoolEntry> scatter_objects(const bmap::Map& map, const Level& level, std::span<const PoolEntry> placed,
                                       Faults& faults) {
    const std::vector<PlacedTerrain>& terrains = level.landscape.terrains;
    if (terrains.empty()) {
        return {};
    }
    Clearing clearing{&level.world->tree, level.landscape.foundations, level.world->clear_solids};
    for (const PoolEntry& entry : placed) {
        const std::uint32_t object = map.variants[entry.variant].object;
        if (level.scene.objects[object].brush_model) {
            const bmap::PlacedBox box(map.objects[object].bounds, entry.placement);
            clearing.obstacles.emplace_back(to_vector(box.centre) - to_vector(box.half_size()),
                                            to_vector(box.centre) + to_vector(box.half_size()));
        }
    }
    std::vector<std::vector<PoolEntry>> entries;
    for (std::size_t i = 0; i < terrains.size(); ++i) {
        for (const PlacedScatter& rule : terrains[i].scatters) {
            entries.push_back(scatter(rule, terrains[i], level.world->grounds.list[i].field, clearing, map));
            if (entries.back().empty()) {
                faults.report(decl::rules::kSuspiciousValue, terrains[i].entity, "terrain",
                              fmt::format("the scatter '{}' places nothing; raise its density, or widen its limits",
                                          rule.rule.name));
            }
        }
    }
    return concatenate(std::move(entries));
}

}  // namespace bspc
