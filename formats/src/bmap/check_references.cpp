#include <algorithm>
#include <utility>

#include "bmap/container.hpp"
#include "bmap/schema.hpp"

namespace bmap {
namespace {

void require(bool condition, const char* fault) {
    if (!condition) {
        throw Damaged(fault);
    }
}

template <class Array>
bool within(Range range, const Array& array) {
    return range.first <= array.size() && range.count <= array.size() - range.first;
}

/// An index that may also be -1.
template <class Array>
bool within_or_none(std::int32_t index, const Array& array) {
    return index == -1 || (index >= 0 && static_cast<std::size_t>(index) < array.size());
}

/// Ranges that each start where the last one ended share nothing, which bounds the time that it takes to walk them.
template <class Array>
bool takes_next(Range range, const Array& array, std::size_t& next) {
    return within(range, array) && range.first == std::exchange(next, range.end());
}

void check_space(const Map& map) {
    require(!map.nodes.empty(), "its tree is empty");
    for (std::size_t i = 0; i < map.nodes.size(); ++i) {
        for (const std::int64_t child : map.nodes[i].children) {
            const auto index = static_cast<std::size_t>(child < 0 ? -1 - child : child);
            require(child < 0 ? index < map.leaves.size() : index > i && index < map.nodes.size(),
                    "a node's child is neither a leaf nor a later node");
        }
    }
    for (const Portal& portal : map.portals) {
        require(portal.front_area < map.areas.size() && portal.back_area < map.areas.size() &&
                    portal.front_area != portal.back_area,
                "a portal does not join two areas");
        require(within(portal.points, map.portal_points) && portal.points.count >= 3,
                "a portal's points are out of range");
    }
    for (std::uint32_t area = 0; area < map.areas.size(); ++area) {
        require(within(map.areas[area].surfaces, map.surfaces), "an area's surfaces are out of range");
        require(within(map.areas[area].portals, map.area_portals), "an area's portals are out of range");
        for (const std::uint32_t portal : map.areas[area].portals.of(map.area_portals)) {
            require(portal < map.portals.size() &&
                        (map.portals[portal].front_area == area || map.portals[portal].back_area == area),
                    "an area lists a portal that is not its own");
        }
    }
}

void check_surfaces(const Map& map) {
    // Surfaces share no indices, which also bounds the time that this takes.
    std::size_t next_index = 0;
    for (const Surface& surface : map.surfaces) {
        require(surface.material < map.materials.size(), "a surface names a material that does not exist");
        require(within(surface.vertices, map.vertices), "a surface's vertices are out of range");
        require(within(surface.indices, map.indices) && surface.indices.first >= next_index &&
                    surface.indices.count % 3 == 0,
                "a surface's indices are out of range");
        next_index = std::size_t{surface.indices.first} + surface.indices.count;
        require(std::ranges::all_of(surface.indices.of(map.indices),
                                    [&](std::uint16_t index) { return index < surface.vertices.count; }),
                "a triangle names a vertex outside its surface");
    }
    for (const Model& model : map.models) {
        require(within(model.surfaces, map.surfaces), "a model's surfaces are out of range");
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
    require(std::ranges::all_of(map.chunk_clusters, [&](std::uint32_t index) { return index < map.clusters.size(); }),
            "a chunk names a cluster that does not exist");
    std::size_t next_index = 0;
    for (const Cluster& cluster : map.clusters) {
        require(cluster.surface < map.surfaces.size() && takes_next(cluster.indices, map.indices, next_index),
                "a cluster's indices are out of place");
        const Range whole = map.surfaces[cluster.surface].indices;
        require(cluster.indices.first >= whole.first && cluster.indices.end() <= whole.end() &&
                    (cluster.indices.first - whole.first) % 3 == 0 && cluster.indices.count % 3 == 0,
                "a cluster is not whole triangles of its surface");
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
    for (const Entity& entity : map.entities) {
        require(within(entity.keys, map.key_values), "an entity's keys are out of range");
        require(within_or_none(entity.model, map.models), "an entity names a model that does not exist");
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
    for_each_section(map, none, [&](const char*, const auto& array) { walk(array, check); });
}

}  // namespace

void check_references(const Map& map) {
    check_space(map);
    check_surfaces(map);
    check_chunks(map);
    check_materials(map);
    check_entities(map);
    check_texts_and_programs(map);
}

}  // namespace bmap
