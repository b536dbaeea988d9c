#include <algorithm>
#include <map>

#include "bmap/checks.hpp"
#include "bmap/schema.hpp"

namespace bmap {
namespace {

void check_space(const Map& map) {
    require(!map.nodes.empty(), "its tree is empty");
    std::vector<bool> has_parent(map.nodes.size());
    for (std::size_t i = 0; i < map.nodes.size(); ++i) {
        for (const std::int64_t child : map.nodes[i].children) {
            const auto index = static_cast<std::size_t>(child < 0 ? -1 - child : child);
            require(child < 0 ? index < map.leaves.size() : index > i && index < map.nodes.size(),
                    "a node's child is neither a leaf nor a later node");
            if (child >= 0) {
                require(!has_parent[index], "a node is the child of two");
                has_parent[index] = true;
            }
        }
    }
    for (const Portal& portal : map.portals) {
        require(portal.front_area < map.areas.size() && portal.back_area < map.areas.size() &&
                    portal.front_area != portal.back_area,
                "a portal does not join two areas");
        require(within(portal.points, map.portal_points) && portal.points.count >= 3,
                "a portal's points are out of range");
    }
    std::size_t next_surface = 0;
    std::size_t next_portal = 0;
    for (std::uint32_t area = 0; area < map.areas.size(); ++area) {
        require(takes_next(map.areas[area].surfaces, map.surfaces, next_surface),
                "an area's surfaces are out of place");
        require(takes_next(map.areas[area].portals, map.area_portals, next_portal),
                "an area's portals are out of place");
        for (const std::uint32_t portal : map.areas[area].portals.of(map.area_portals)) {
            require(portal < map.portals.size() &&
                        (map.portals[portal].front_area == area || map.portals[portal].back_area == area),
                    "an area lists a portal that is not its own");
        }
    }
}

void check_surfaces(const Map& map) {
    // Surfaces share all their indices or none, so each index is checked once.
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> vertices_needed;
    std::size_t indices_left = map.indices.size();
    for (const Surface& surface : map.surfaces) {
        require(surface.material < map.materials.size(), "a surface names a material that does not exist");
        require(within(surface.vertices, map.vertices), "a surface's vertices are out of range");
        const auto [needed, is_new] = vertices_needed.try_emplace({surface.indices.first, surface.indices.count});
        if (is_new) {
            require(within(surface.indices, map.indices) && surface.indices.count <= indices_left &&
                        surface.indices.count % 3 == 0,
                    "a surface's indices are out of range");
            indices_left -= surface.indices.count;
            for (const std::uint32_t index : surface.indices.of(map.indices)) {
                needed->second = std::max(needed->second, index + 1);
            }
        }
        require(needed->second <= surface.vertices.count, "a triangle names a vertex outside its surface");
    }
}

void check_chunks(const Map& map) {
    std::size_t next_chunk = 0;
    for (std::uint32_t area = 0; area < map.areas.size(); ++area) {
        const Range chunks = map.areas[area].chunks;
        require(takes_next(chunks, map.chunks, next_chunk) &&
                    std::ranges::all_of(chunks.of(map.chunks), [&](const Chunk& chunk) { return chunk.area == area; }),
                "an area's chunks are out of place");
    }
    require(next_chunk == map.chunks.size(), "a chunk is in no area");
    for (const Leaf& leaf : map.leaves) {
        require(within_or_none(leaf.chunk, map.chunks) &&
                    leaf.area == (leaf.chunk == -1 ? -1 : static_cast<std::int32_t>(map.chunks[leaf.chunk].area)),
                "a leaf's chunk is not one of its area's");
    }
    std::size_t next_run = 0;
    std::size_t next_cluster = 0;
    for (const Chunk& chunk : map.chunks) {
        require(takes_next(chunk.clusters, map.chunk_clusters, next_cluster), "a chunk's clusters are out of place");
        require(takes_next(chunk.visible, map.visible_runs, next_run), "a chunk's visible set is out of place");
        std::uint32_t end = 0;
        for (const Range run : chunk.visible.of(map.visible_runs)) {
            require(run.first >= end && within(run, map.chunks), "a chunk's visible set is out of order or range");
            end = run.end();
        }
    }
    require(all_below(map.chunk_clusters, map.clusters.size()), "a chunk names a cluster that does not exist");
}

void check_clusters(const Map& map) {
    std::vector<bool> stands_in(map.clusters.size());
    std::size_t next_index = 0;
    for (std::size_t index = 0; index < map.clusters.size(); ++index) {
        const Cluster& cluster = map.clusters[index];
        require(cluster.surface < map.surfaces.size() && takes_next(cluster.indices, map.indices, next_index),
                "a cluster's indices are out of place");
        const Surface& surface = map.surfaces[cluster.surface];
        const Range whole = surface.indices;
        require(cluster.indices.count % 3 == 0 &&
                    (stands_in[index] ? all_below(cluster.indices.of(map.indices), surface.vertices.count)
                                      : cluster.indices.first >= whole.first && cluster.indices.end() <= whole.end() &&
                                            (cluster.indices.first - whole.first) % 3 == 0),
                "a cluster is not whole triangles of its surface");
        if (cluster.coarser != -1) {
            require(std::cmp_greater(cluster.coarser, index) && within_or_none(cluster.coarser, map.clusters) &&
                        !stands_in[cluster.coarser] && map.clusters[cluster.coarser].surface == cluster.surface,
                    "a cluster's stand-in is not a later one of its surface");
            stands_in[cluster.coarser] = true;
        }
    }
    require(std::ranges::none_of(map.chunk_clusters, [&](std::uint32_t cluster) { return stands_in[cluster]; }),
            "a chunk names a cluster that only stands in for another");
}

void check_beams(const Map& map) {
    std::size_t next_beam = 0;
    for (const Light& light : map.lights) {
        require(takes_next(light.beams, map.beams, next_beam), "a light's beams are out of place");
        for (const std::uint32_t index : light.beams.indices()) {
            const Beam& beam = map.beams[index];
            require(beam.area < map.areas.size() && within_or_none(beam.portal, map.portals) &&
                        beam.descendants < light.beams.end() - index && within(beam.planes, map.beam_planes) &&
                        beam.planes.count <= Beam::kMostPlanes,
                    "a beam's area, portal, descendants or planes are out of range");
        }
    }
}

void check_materials(const Map& map) {
    for (const Material& material : map.materials) {
        require(within(material.stages, map.stages) && within(material.deforms, map.properties) &&
                    within(material.properties, map.properties),
                "a material's stages or properties are out of range");
    }
    const auto is_given = [](const Program& program) { return program.count > 0; };
    for (const Stage& stage : map.stages) {
        require(within(stage.transforms, map.transforms) && within(stage.properties, map.properties),
                "a stage's transforms or properties are out of range");
        require(is_given(stage.condition) && std::ranges::all_of(stage.color, is_given), "a stage lacks an expression");
    }
    for (const TextureTransform& transform : map.transforms) {
        require(is_given(transform.s) && is_given(transform.t), "a texture transform lacks an expression");
    }
    for (const Property& property : map.properties) {
        require(within(property.arguments, map.arguments), "a property's arguments are out of range");
    }
}

void check_entities(const Map& map) {
    require(!map.entities.empty(), "it has no world entity");
    // Entities share no keys, which bounds the time that it takes to index them.
    std::size_t keys_left = map.key_values.size();
    for (const Entity& entity : map.entities) {
        require(within(entity.keys, map.key_values) && entity.keys.count <= keys_left,
                "an entity's keys are out of range");
        keys_left -= entity.keys.count;
        require(within_or_none(entity.object, map.objects) && within_or_none(entity.instance, map.instances),
                "an entity names an object or an instance that does not exist");
    }
    for (const EntityClass& entity_class : map.entity_classes) {
        require(within(entity_class.keys, map.key_values), "a class's keys are out of range");
    }
    for (const Light& light : map.lights) {
        require(light.entity < map.entities.size() && light.material < map.materials.size(),
                "a light names an entity or a material that does not exist");
    }
}

/// Finds them wherever they are, so that a new field cannot be overlooked.
void check_texts_and_programs(const Map& map) {
    // Programs share no instructions, which also bounds the time that this takes.
    std::size_t instructions_left = map.instructions.size();
    const auto check = [&]<class T>(const T& value) {
        if constexpr (std::is_same_v<T, Text>) {
            require(within(value, map.strings), "a string is out of range");
        } else if constexpr (std::is_same_v<T, Program>) {
            require(within(value, map.instructions) && value.count <= instructions_left,
                    "an expression is out of range");
            instructions_left -= value.count;
            require(value.count == 0 ||
                        decl::validate(value.of(map.instructions), decl::kBuiltInVariableCount, map.tables.size()),
                    "an expression is malformed");
        }
    };
    const StoredTables none;
    for_each_section(map, none, [&](const char*, const auto& array, auto...) { walk(array, check); });
}

}  // namespace

void check_references(const Map& map) {
    check_space(map);
    check_surfaces(map);
    check_chunks(map);
    check_clusters(map);
    check_terrains(map);
    check_objects(map);
    check_animation(map);
    check_collision(map);
    check_materials(map);
    check_entities(map);
    check_navigation(map);
    check_settlement(map);
    check_beams(map);
    check_baked_light(map);
    check_texts_and_programs(map);
}

}  // namespace bmap
