#include "write/to_proc.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "formats/proc.hpp"
#include "write/join_parts.hpp"

namespace bspc {
namespace {

struct NamedSurfaces {
    std::string name;
    std::span<const Surface> surfaces;
    /// In place of those of `surfaces` that are tiles of terrain.
    std::span<const Surface> ground;
};

std::vector<NamedSurfaces> list_models(const Level& level) {
    std::vector<NamedSurfaces> models;
    models.reserve(level.world.tree.area_count + level.models.size());
    for (int area = 0; area < level.world.tree.area_count; ++area) {
        models.push_back({"_area" + std::to_string(area),
                          std::ranges::equal_range(level.world.surfaces, area, {}, &Surface::area),
                          std::ranges::equal_range(level.world.grounds.unblended, area, {}, &Surface::area)});
    }
    for (const BrushModel& model : level.models) {
        models.push_back({model.name, model.surfaces});
    }
    return models;
}

formats::ProcModel convert(const NamedSurfaces& source, const Materials& materials) {
    formats::ProcModel model{source.name};
    const auto add = [&](const Surface& surface) {
        formats::ProcSurface& out = model.surfaces.emplace_back();
        out.material = materials[surface.material].name;
        out.vertices.reserve(surface.vertices.size());
        for (const SurfaceVertex& vertex : surface.vertices) {
            out.vertices.push_back(
                {to_array(vertex.position), {vertex.texture.x(), vertex.texture.y()}, to_array(vertex.normal)});
        }
        out.indices.reserve(3 * surface.triangles.size());
        for (const auto& [a, b, c] : surface.triangles) {
            out.indices.insert(out.indices.end(), {a, c, b});
        }
    };
    for (const Surface& surface : source.surfaces) {
        if (surface.tile < 0) {
            add(surface);
        }
    }
    std::ranges::for_each(source.ground, add);
    return model;
}

std::string portals_text(const World& world) {
    std::vector<formats::ProcPortal> portals;
    for (const AreaPortal& portal : world.portals) {
        portals.push_back({portal.front_area, portal.back_area});
        std::transform(portal.polygon.rbegin(), portal.polygon.rend(), std::back_inserter(portals.back().points),
                       [](const Vec3& point) { return to_array(point); });
    }
    return formats::to_proc_text(world.tree.area_count, portals);
}

std::string nodes_text(const AreaTree& tree) {
    // The file has 0 for solid, and -1 - n for area n.
    const auto child = [](AreaTree::Link link) { return link >= 0 ? link : link + 1; };
    std::vector<formats::ProcNode> nodes;
    nodes.reserve(tree.nodes.size());
    for (const auto& [plane, front, back] : tree.nodes) {
        nodes.push_back({to_array(plane), {child(front), child(back)}});
    }
    return formats::to_proc_text(nodes);
}

std::string shadow_text(const ShadowVolume& volume) {
    formats::ProcShadow shadow{.light = volume.light};
    shadow.vertices.reserve(volume.points.size());
    for (const Vec3& point : volume.points) {
        shadow.vertices.push_back(to_array(point));
    }
    shadow.indices.reserve(3 * volume.triangle_count());
    const auto append = [&](std::span<const Triangle> triangles) {
        for (const auto& [a, b, c] : triangles) {
            shadow.indices.insert(shadow.indices.end(), {a, c, b});
        }
        return shadow.indices.size();
    };
    shadow.without_caps = append(volume.sides);
    shadow.without_near_caps = append(volume.far_caps);
    append(volume.near_caps);
    if (volume.is_seen_through) {
        shadow.without_caps = shadow.without_near_caps = shadow.indices.size();
    }
    return formats::to_proc_text(shadow);
}

}  // namespace

std::string to_proc(const Level& level, std::span<const ShadowVolume> shadows) {
    const std::vector<NamedSurfaces> models = list_models(level);
    std::vector<std::string> parts;
    std::string ending;
    in_parallel([&] { ending = portals_text(level.world) + nodes_text(level.world.tree); },
                [&] {
                    parts = map_parallel(models, [&](const NamedSurfaces& model) {
                        return formats::to_proc_text(convert(model, level.source.materials));
                    });
                });
    parts.push_back(std::move(ending));
    // They come last, since the engine's builders of collision and navigation stop reading at the nodes.
    std::ranges::move(map_parallel(shadows, shadow_text), std::back_inserter(parts));

    return join_parts(formats::proc_header(), parts);
}

std::string to_pointfile(std::span<const Vec3> path) {
    std::vector<std::array<double, 3>> points;
    for (const Vec3& point : path) {
        points.push_back(to_array(point));
    }
    return formats::to_pointfile_text(points);
}

}  // namespace bspc
