#include "space/explain/explain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "geometry/tolerances.hpp"

namespace bspc {
namespace {

/// How far from a hole a sound brush may be, and still have been meant to close it.
constexpr double kNearHole = 64;
/// How much of the way beyond a hole goes into its pointfile.
constexpr double kPathBeyondHole = 128;
constexpr std::size_t kMostCauses = 3;
constexpr std::size_t kMostEdges = 6;

struct Cause {
    formats::MapPrimitive source;
    Vec3 position = Vec3::Zero();
    std::string message;
    /// A material that the engine cannot use, which is likelier than anything that the builder chose.
    bool is_defect = false;
    /// For a brush of the world, why it does not seal and what to do.
    std::string reason;
};

/// The point nearest to `near` at which the path enters the convex solid.
std::optional<Vec3> entry_into(std::span<const Plane> sides, std::span<const Vec3> path, const Vec3& near) {
    std::optional<Vec3> best;
    for (std::size_t i = 1; i < path.size(); ++i) {
        double enter = 0;
        double leave = 1;
        for (const Plane& side : sides) {
            const double start = side.distance(path[i - 1]);
            const double end = side.distance(path[i]);
            if (start > 0) {
                enter = std::max(enter, end < 0 ? start / (start - end) : 1);
            } else if (end > 0) {
                leave = std::min(leave, start / (start - end));
            }
        }
        const Vec3 step = path[i] - path[i - 1];
        const Vec3 point = nearest_on_segment(near, path[i - 1] + step * enter, path[i - 1] + step * leave);
        if (enter < leave && (!best || (point - near).norm() < (*best - near).norm())) {
            best = point;
        }
    }
    return best;
}

/// Why the brush does not seal, unless it is plainly not meant to: a trigger, a clip, a portal.
std::optional<Cause> why_not_sealing(const Brush& brush, const LeakScene& scene) {
    const Materials& materials = scene.materials;
    const MaterialTraits* culprit = nullptr;
    bool looks_like_a_wall = false;
    for (const BrushSide& side : brush.sides) {
        const MaterialTraits& material = materials[side.material];
        looks_like_a_wall = looks_like_a_wall || material.opaque || material.visible;
        if (!material.opaque && (culprit == nullptr || !material.defect.empty())) {
            culprit = &material;
        }
    }
    if (!looks_like_a_wall || brush.contents.opaque || brush.contents.is_areaportal()) {
        return std::nullopt;
    }
    if (const std::optional<decl::Span> face = brush.contents.deciding_face) {
        const auto [source, span] = scene.map.place_of(*face);
        return Cause{.reason = fmt::format(
                         "{} by the flags of its face on line {}; change them, or put an opaque brush behind it",
                         brush.contents.is_detail() ? "it is detail" : "it is not solid",
                         source.locate(span.offset).line)};
    }
    if (culprit == nullptr || (brush.contents.is_detail() && culprit->defect.empty())) {
        return Cause{.reason = "it is detail; make it structural"};
    }
    if (culprit->defect.empty()) {
        return Cause{.reason = fmt::format("'{}' is not opaque; put an opaque brush behind it", culprit->name)};
    }
    return Cause{.is_defect = true,
                 .reason = fmt::format("'{}' is {}; mend its name or its declaration", culprit->name, culprit->defect)};
}

std::vector<Plane> sides_of(const Brush& brush, const Brushes& brushes) {
    std::vector<Plane> sides(brush.sides.size());
    std::ranges::transform(brush.sides, sides.begin(),
                           [&](const BrushSide& side) { return brushes.planes[side.plane]; });
    return sides;
}

void add_world_brushes(const Leak& leak, const LeakScene& scene, std::vector<Cause>& causes) {
    for (const Brush& brush : scene.brushes.list) {
        const std::optional<Cause> why = why_not_sealing(brush, scene);
        if (!why) {
            continue;
        }
        if (const auto entry = entry_into(sides_of(brush, scene.brushes), leak.path, leak.position)) {
            causes.push_back({brush.source, *entry,
                              fmt::format("the leak passes through this brush at {}, which does not seal because {}",
                                          describe(*entry), why->reason),
                              why->is_defect, why->reason});
        }
    }
}

void add_entity_brushes(const Leak& leak, const LeakScene& scene, std::vector<Cause>& causes) {
    for (const ModelSource& model : scene.sources.brush_entities) {
        for (const formats::MapBrush& brush : scene.map.entities[model.entity].brushes) {
            std::vector<Plane> sides;
            bool looks_like_a_wall = false;
            for (const formats::MapSide& side : brush.sides) {
                const Vec3 normal(side.plane.data());
                sides.push_back({normal, side.plane[3] - normal.dot(model.origin)});
                looks_like_a_wall = looks_like_a_wall || scene.materials[scene.materials.of_map[side.material]].visible;
            }
            if (const auto entry = looks_like_a_wall ? entry_into(sides, leak.path, leak.position) : std::nullopt) {
                causes.push_back({brush, *entry,
                                  fmt::format("the leak passes through this brush of {}, and only the world's brushes "
                                              "seal; move it to worldspawn, or put a brush behind it",
                                              describe_entity(scene.map, model.entity))});
            }
        }
    }
}

void add_patches(const Leak& leak, const LeakScene& scene, std::vector<Cause>& causes) {
    constexpr double kReach = 16;
    for (const ModelSource::Part& part : scene.sources.world.parts) {
        for (const formats::MapPatch& patch : part.entity->patches) {
            const Box box = bounds_of_all(patch.points,
                                          [&](const auto& at) -> Vec3 { return to_vector(at.position) + part.offset; });
            if (scene.materials[scene.materials.of_map[patch.material]].opaque && !box.isEmpty() &&
                padded(box, kReach).contains(leak.position)) {
                causes.push_back({patch,
                                  box.center()
                                      .cwiseMax(padded(Box(leak.position), kReach).min())
                                      .cwiseMin(padded(Box(leak.position), kReach).max()),
                                  "this patch lies at the hole, and no patch seals; put an opaque brush behind it"});
            }
        }
    }
}

/// The likeliest first.
std::vector<Cause> causes_of(const Leak& leak, const LeakScene& scene) {
    std::vector<Cause> causes;
    add_world_brushes(leak, scene, causes);
    add_entity_brushes(leak, scene, causes);
    add_patches(leak, scene, causes);
    const auto distance = [&](const Cause& cause) { return (cause.position - leak.position).norm(); };
    std::erase_if(causes, [&](const Cause& cause) { return !cause.is_defect && distance(cause) > kNearHole; });
    std::ranges::stable_sort(causes, {},
                             [&](const Cause& cause) { return std::pair{!cause.is_defect, distance(cause)}; });
    causes.resize(std::min(causes.size(), kMostCauses));
    return causes;
}

/// For an entity in the void that has a wall on each of its six sides, the nearest walls that do not seal.
std::vector<Cause> unsealed_walls_round(const Seed& seed, const LeakScene& scene) {
    const auto distance = [&](const Cause& cause) { return (cause.position - seed.position).norm(); };
    std::vector<Cause> walls;
    for (int side = 0; side < 6; ++side) {
        const Vec3 away = Vec3::Unit(side / 2) * (side % 2 == 0 ? 2 : -2) * kWorldExtent;
        const Leak ray{.path = {seed.position, seed.position + away}, .position = seed.position};
        std::vector<Cause> met;
        add_world_brushes(ray, scene, met);
        add_entity_brushes(ray, scene, met);
        for (const Brush& brush : scene.brushes.list) {
            if (const auto entry = brush.contents.opaque
                                       ? entry_into(sides_of(brush, scene.brushes), ray.path, ray.position)
                                       : std::nullopt) {
                met.push_back({.position = *entry});
            }
        }
        if (met.empty()) {
            return {};
        }
        if (const Cause& nearest = *std::ranges::min_element(met, {}, distance); !nearest.message.empty()) {
            walls.push_back(nearest);
        }
    }
    std::ranges::stable_partition(walls, &Cause::is_defect);
    walls.resize(std::min(walls.size(), kMostCauses));
    return walls;
}

/// Names the opaque brushes that the hole's edges lie on, those with the longest share first.
void report_edges(const Leak& leak, const Box& hole, const Brushes& brushes, Faults& faults) {
    std::vector<std::pair<double, formats::MapPrimitive>> around;
    for (const Brush& brush : brushes.list) {
        if (!brush.contents.opaque || !padded(bounds_of(brush.cell), 2 * kHairline).intersects(hole)) {
            continue;
        }
        double length = 0;
        for (const Polygon& piece : leak.hole) {
            for (std::size_t i = 0; i < piece.size(); ++i) {
                const Vec3 edge = piece[(i + 1) % piece.size()] - piece[i];
                const auto is_beside = [&](const BrushSide& side) {
                    return brushes.planes[side.plane].distance(piece[i] + edge / 2) < 2 * kHairline;
                };
                length += std::ranges::all_of(brush.sides, is_beside) ? edge.norm() : 0;
            }
        }
        if (length > 0) {
            around.emplace_back(length, brush.source);
        }
    }
    if (around.empty()) {
        return;
    }
    std::ranges::stable_sort(around, std::greater{}, [](const auto& entry) { return entry.first; });
    std::string others;
    for (std::size_t i = 1; i < std::min(around.size(), kMostEdges); ++i) {
        const formats::MapPrimitive& brush = around[i].second;
        others += fmt::format("{}{} (line {})", i == 1 ? ", with " : ", ", describe(brush), brush.line);
    }
    if (around.size() > kMostEdges) {
        others += fmt::format(" and {} more", around.size() - kMostEdges);
    }
    faults.report(rules::kLeakEdge, around[0].second, "this brush borders the hole" + others, leak.position);
}

/// The path without what lies more than kPathBeyondHole beyond the hole.
std::vector<Vec3> shortened(const Leak& leak) {
    std::vector<Vec3> path = leak.path;
    auto at = std::ranges::find(path, leak.position);
    for (double left = kPathBeyondHole; at != path.begin() && at != path.end(); --at) {
        const Vec3 step = at[-1] - *at;
        if (step.norm() >= left) {
            at[-1] = *at + step.normalized() * left;
            path.erase(path.begin(), at - 1);
            break;
        }
        left -= step.norm();
    }
    return path;
}

/// As "64 by 0.5", by the two longest sides of its box.
std::string size_of(const Box& hole) {
    Vec3 sizes = hole.sizes();
    std::sort(sizes.begin(), sizes.end());
    const auto drawn = [](double size) { return std::round((size + kHairline) * 10) / 10; };
    return fmt::format("{} by {}", drawn(sizes[2]), drawn(sizes[1]));
}

/// Where a brush lies across the hole the builder sees a wall, so the brush is named instead.
std::string describe_leak(const Leak& leak, const Box& hole, std::span<const Cause> causes, std::string_view entity) {
    const auto wall = std::ranges::find_if(causes, [&](const Cause& cause) {
        return !cause.reason.empty() && (cause.position - leak.position).norm() <= 2 * kHairline;
    });
    if (wall != causes.end()) {
        return fmt::format(
            "the map leaks at {}, where {} can reach the outside through the brush on line {} ({}), "
            "because {}",
            describe(leak.position), entity, wall->source.line, describe(wall->source), wall->reason);
    }
    return fmt::format(
        "the map leaks through a hole at {}, about {} units, that {} can reach; close it with an opaque "
        "brush, or move the entity if it is on the wrong side",
        describe(leak.position), size_of(hole), entity);
}

std::string describe_void(std::span<const Cause> walls, std::string_view entity) {
    if (walls.empty()) {
        return fmt::format("the map leaks: {} stands out in the void; move it inside, or build a sealed room round it",
                           entity);
    }
    const Cause& wall = walls.front();
    return fmt::format("the map leaks: the walls round {} do not seal, such as the brush on line {} ({}), because {}",
                       entity, wall.source.line, describe(wall.source),
                       wall.reason.empty() ? "it belongs to an entity; move it to worldspawn" : wall.reason);
}

decl::Rule at_level(decl::Rule rule, decl::Severity severity) {
    rule.severity = severity;
    return rule;
}

}  // namespace

std::vector<Trail> report_leaks(const Leaks& leaks, const LeakScene& scene, decl::Severity severity, Faults& faults) {
    std::vector<Trail> trails;
    bool has_named_walls = false;
    for (const Leak& leak : leaks.list) {
        const std::string entity =
            fmt::format("{} at {}", describe_entity(scene.map, leak.seed.entity), describe(leak.seed.position));
        trails.push_back(
            {Trail::Kind::leak, leak.hole.empty() ? leak.path : shortened(leak), leak.position, faults.count()});
        if (leak.hole.empty()) {
            const std::vector<Cause> walls = unsealed_walls_round(leak.seed, scene);
            faults.report(at_level(rules::kLeak, severity), leak.seed.entity, "origin", describe_void(walls, entity),
                          leak.position);
            // Those of the first such entity stand for the rest.
            for (const Cause& wall : std::span(walls).first(has_named_walls ? 0 : walls.size())) {
                faults.report(rules::kLeakCause, wall.source, wall.message, wall.position);
            }
            has_named_walls = has_named_walls || !walls.empty();
            continue;
        }
        const Box hole = bounds_of_all(leak.hole, [](const Polygon& piece) { return bounds_of(piece); });
        const std::vector<Cause> causes = causes_of(leak, scene);
        faults.report(at_level(rules::kLeak, severity), leak.seed.entity, "origin",
                      describe_leak(leak, hole, causes, entity), leak.position);
        for (const Cause& cause : causes) {
            faults.report(rules::kLeakCause, cause.source, cause.message, cause.position);
        }
        report_edges(leak, hole, scene.brushes, faults);
    }
    if (leaks.left_out > 0) {
        faults.report(rules::kMoreLeaks, 0, "classname",
                      fmt::format("only {} leaks are traced in one run; mend these to see the other {}", kMostLeaks,
                                  leaks.left_out));
    }
    return trails;
}

void report_no_entity(std::span<const Seed> seeds, decl::Severity severity, Faults& faults) {
    if (seeds.empty()) {
        faults.report(at_level(rules::kNoEntityInside, severity), 0, "classname",
                      "there is no entity inside the map, so nothing says which side is the inside; add a player start "
                      "or a light");
    } else {
        faults.report(at_level(rules::kNoEntityInside, severity), seeds[0].entity, "origin",
                      "there is no entity inside the map: this one and any others are in solid brushes; move one into "
                      "open space",
                      seeds[0].position);
    }
}

}  // namespace bspc
