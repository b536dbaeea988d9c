#include <fmt/format.h>

#include <algorithm>

#include "geometry/tolerances.hpp"
#include "verify/checks.hpp"

namespace bspc {
namespace {

bool holds(const std::array<bmap::Vector, 2>& bounds, const bmap::Vector& point) {
    const auto within = [&](std::size_t i) { return bounds[0][i] <= point[i] && point[i] <= bounds[1][i]; };
    return within(0) && within(1) && within(2);
}

void verify_chunk(const loader::World& world, std::int32_t index, Findings& findings) {
    const bmap::Chunk& chunk = world.map().chunks[index];
    const auto report = [&](const std::string& fault) {
        findings.add(kBmapStructure, fmt::format("chunk {} {}", index, fault), to_vector(chunk.point));
    };
    const Box bounds(to_vector(chunk.bounds[0]), to_vector(chunk.bounds[1]));
    if (!padded(bounds, kRounding).contains(to_vector(chunk.point)) || world.locate(chunk.point).chunk != index) {
        report("does not hold its own point");
    }
    if (!world.may_see(index, index)) {
        report("does not see itself");
    }
    for (const bmap::Range run : world.visible_from(index)) {
        for (const std::uint32_t other : run.indices()) {
            if (!world.may_see(static_cast<std::int32_t>(other), index)) {
                report(fmt::format("sees chunk {}, which does not see it", other));
            }
        }
    }
}

void verify_bounds(const bmap::Map& map, Findings& findings) {
    for (std::size_t index = 0; index < map.surfaces.size(); ++index) {
        const bmap::Surface& surface = map.surfaces[index];
        if (!std::ranges::all_of(surface.vertices.of(map.vertices),
                                 [&](const bmap::Vertex& vertex) { return holds(surface.bounds, vertex.position); })) {
            findings.add(kBmapStructure, fmt::format("surface {} has a vertex outside its bounds", index),
                         to_vector(surface.origin));
        }
    }
    for (std::size_t index = 0; index < map.clusters.size(); ++index) {
        const bmap::Cluster& cluster = map.clusters[index];
        const bmap::Surface& surface = map.surfaces[cluster.surface];
        const auto vertices = surface.vertices.of(map.vertices);
        if (!std::ranges::all_of(cluster.indices.of(map.indices),
                                 [&](std::uint16_t i) { return holds(cluster.bounds, vertices[i].position); })) {
            findings.add(kBmapStructure, fmt::format("cluster {} has a vertex outside its bounds", index),
                         to_vector(surface.origin));
        }
    }
}

/// The reader has seen to it that no triangle is in two clusters.
void verify_every_triangle_is_drawn(const bmap::Map& map, Findings& findings) {
    std::vector<bool> is_listed(map.clusters.size());
    std::vector<std::uint32_t> indices_drawn(map.surfaces.size());
    for (const bmap::Chunk& chunk : map.chunks) {
        const bmap::Range own = map.areas[chunk.area].surfaces;
        for (const std::uint32_t index : chunk.clusters.of(map.chunk_clusters)) {
            const bmap::Cluster& cluster = map.clusters[index];
            if (cluster.surface < own.first || cluster.surface >= own.end()) {
                findings.add(
                    kBmapStructure,
                    fmt::format("a chunk of area {} draws cluster {}, which is not that area's", chunk.area, index),
                    to_vector(chunk.point));
            } else if (!is_listed[index]) {
                is_listed[index] = true;
                indices_drawn[cluster.surface] += cluster.indices.count;
            }
        }
    }
    for (const bmap::Area& area : map.areas) {
        for (const std::uint32_t index : area.surfaces.indices()) {
            if (const bmap::Surface& surface = map.surfaces[index]; indices_drawn[index] != surface.indices.count) {
                findings.add(kBmapStructure, fmt::format("surface {} has triangles that no chunk draws", index),
                             to_vector(surface.origin));
            }
        }
    }
}

void verify_portals(const bmap::Map& map, Findings& findings) {
    for (std::uint32_t index = 0; index < map.portals.size(); ++index) {
        const bmap::Portal& portal = map.portals[index];
        const auto points = portal.points.of(map.portal_points);
        if (std::ranges::any_of(points, [&](const bmap::Point& point) {
                return std::abs(to_plane(portal.plane).distance(to_vector(point))) > kSnap;
            })) {
            findings.add(kBmapStructure, fmt::format("portal {} has a corner off its plane", index),
                         to_vector(points[0]));
        }
        for (const std::uint32_t area : {portal.front_area, portal.back_area}) {
            if (std::ranges::count(map.areas[area].portals.of(map.area_portals), index) != 1) {
                findings.add(kBmapStructure, fmt::format("area {} does not list portal {} once", area, index),
                             to_vector(points[0]));
            }
        }
    }
}

}  // namespace

void verify_structure(const loader::World& world, Findings& findings) {
    for (std::size_t chunk = 0; chunk < world.map().chunks.size(); ++chunk) {
        verify_chunk(world, static_cast<std::int32_t>(chunk), findings);
    }
    verify_bounds(world.map(), findings);
    verify_every_triangle_is_drawn(world.map(), findings);
    verify_portals(world.map(), findings);
}

}  // namespace bspc
