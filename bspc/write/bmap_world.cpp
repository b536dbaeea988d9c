#include "write/bmap_writer.hpp"

#include <algorithm>

namespace bspc {
namespace {

void add_areas(bmap::Map& map, const World& world, const Clusters& clusters, MaterialStore& materials) {
    std::vector<std::vector<std::uint32_t>> portals_of(world.tree.area_count);
    for (const AreaPortal& portal : world.portals) {
        for (const int area : {portal.front_area, portal.back_area}) {
            portals_of[area].push_back(static_cast<std::uint32_t>(map.portals.size()));
        }
        map.portals.push_back(
            {static_cast<std::uint32_t>(portal.front_area), static_cast<std::uint32_t>(portal.back_area),
             to_array(portal.plane),
             append(map.portal_points, portal.polygon, [](const Vec3& point) { return to_array(point); })});
    }
    map.surfaces = add_geometry(map, world.surfaces, clusters.triangles);
    for (std::size_t i = 0; i < map.surfaces.size(); ++i) {
        map.surfaces[i].material = materials.index_of(world.surfaces[i].material);
        map.surfaces[i].tile = world.surfaces[i].tile;
    }
    for (int area = 0; area < world.tree.area_count; ++area) {
        const auto own = std::ranges::equal_range(world.surfaces, area, {}, &Surface::area);
        map.areas.push_back(
            {{static_cast<std::uint32_t>(own.begin() - world.surfaces.begin()), static_cast<std::uint32_t>(own.size())},
             append(map.area_portals, portals_of[area], std::identity{})});
    }
}

void add_tree(bmap::Map& map, const Chunks& chunks) {
    // Leaf 0 is all solid space, and leaf n + 1 is chunk n, so the tree's links serve as the file's.
    map.leaves.emplace_back();
    for (const Chunk& chunk : chunks.list) {
        map.leaves.push_back({chunk.area, static_cast<std::int32_t>(map.leaves.size() - 1)});
    }
    for (const auto& [plane, front, back] : chunks.tree.nodes) {
        map.nodes.push_back({to_array(plane), {front, back}});
    }
}

bmap::Cluster stored_cluster(const Cluster& cluster, const bmap::Map& map) {
    const bmap::Surface& surface = map.surfaces[cluster.surface];
    const bmap::Range indices{surface.indices.first + 3 * cluster.first_triangle, 3 * cluster.triangle_count};
    bmap::Cluster result{cluster.surface, indices, {surface.bounds[1], surface.bounds[0]}};
    for (const std::uint16_t index : indices.of(map.indices)) {
        const bmap::Vector& position = map.vertices[surface.vertices.first + index].position;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            result.bounds[0][axis] = std::min(result.bounds[0][axis], position[axis]);
            result.bounds[1][axis] = std::max(result.bounds[1][axis], position[axis]);
        }
    }
    return result;
}

void add_chunks(bmap::Map& map, const Partition& partition, const VisibleSets& visible) {
    add_tree(map, partition.chunks);
    const std::vector<Chunk>& chunks = partition.chunks.list;
    std::vector<std::vector<std::uint32_t>> clusters_of(chunks.size());
    for (const Cluster& cluster : partition.clusters.list) {
        for (const ChunkId chunk : cluster.chunks) {
            clusters_of[chunk].push_back(static_cast<std::uint32_t>(map.clusters.size()));
        }
        map.clusters.push_back(stored_cluster(cluster, map));
    }
    for (std::uint32_t index = 0; index < chunks.size(); ++index) {
        const Chunk& chunk = chunks[index];
        if (bmap::Range& of_area = map.areas[chunk.area].chunks; of_area.count++ == 0) {
            of_area.first = index;
        }
        map.chunks.push_back({static_cast<std::uint32_t>(chunk.area),
                              {to_array(chunk.bounds.min()), to_array(chunk.bounds.max())},
                              to_array(chunk.point),
                              append(map.chunk_clusters, clusters_of[index], std::identity{}),
                              append(map.visible_runs, visible.chunks[index], std::identity{}),
                              visible.triangle_counts[index]});
    }
}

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

/// For the terrain that was added last.
void add_cover(bmap::Map& map, const decl::Terrain& declared, const GroundCover& cover, const Materials& materials,
               MaterialStore& store) {
    const auto first_layer = static_cast<std::uint32_t>(map.terrain_layers.size());
    map.terrain_layers.push_back({store.index_of(materials.id_of(declared.material)), declared.texture_size});
    append(map.terrain_layers, declared.layers, [&](const decl::TerrainLayer& layer) {
        return bmap::TerrainLayer{store.index_of(materials.id_of(layer.material)), layer.texture_size};
    });
    const auto add_share = [&](const TileCover::Share& share) {
        return bmap::LayerShare{first_layer + share.layer, append(map.share_samples, share.samples, std::identity{})};
    };
    map.terrains.back().tiles = append(map.terrain_tiles, cover.tiles, [&](const TileCover& tile) {
        return bmap::TerrainTile{static_cast<std::uint32_t>(map.terrains.size() - 1), tile.samples_per_cell,
                                 append(map.layer_shares, tile.shares, add_share)};
    });
}

void add_terrains(bmap::Map& map, const Level& level, const Partition& partition, MaterialStore& store) {
    const World& world = level.world;
    for (std::size_t i = 0; i < world.grounds.list.size(); ++i) {
        const HeightField& field = world.grounds.list[i].field;
        bmap::Terrain& terrain = map.terrains.emplace_back(field.grid);
        terrain.heights = append(map.heights, field.heights, std::identity{});
        terrain.holes = append(map.terrain_holes, field.holes, std::identity{});
        add_cover(map, level.source.landscape.terrains[i].declaration, world.grounds.covers[i], level.source.materials,
                  store);
    }
    for (std::size_t area = 0; area < map.areas.size(); ++area) {
        map.areas[area].terrain = world.grounds.of_area[area];
        map.areas[area].far_distance = to_finite_float(partition.far_distance.value_or(0));
    }
    for (std::size_t cluster = 0; cluster < partition.clusters.list.size(); ++cluster) {
        add_coarser_clusters(map, cluster, world.surfaces[partition.clusters.list[cluster].surface]);
    }
}

}  // namespace

void BmapWriter::add_world(const Partition& partition, const VisibleSets& visible) {
    add_areas(out_.map, level_.world, partition.clusters, materials_);
    add_chunks(out_.map, partition, visible);
    add_terrains(out_.map, level_, partition, materials_);
}

void BmapWriter::set_vertex_alpha(std::span<const std::uint8_t> alphas) {
    for (std::size_t vertex = 0; vertex < alphas.size(); ++vertex) {
        out_.map.vertices[vertex].color[3] = alphas[vertex];
    }
}

}  // namespace bspc
