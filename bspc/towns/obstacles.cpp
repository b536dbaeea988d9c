#include "towns/obstacles.hpp"

#include <algorithm>

#include "formats/bmap_space.hpp"
#include "geometry/meshes.hpp"
#include "input/entity_keys.hpp"
#include "surfaces/carve.hpp"
#include "surfaces/terrain/clearing.hpp"

namespace bspc::towns {
namespace {

/// In units: half the size of an entity that has no model, such as a player start.
constexpr double kEntityReach = 32;

/// Their origins only mark places on the terrain.
constexpr std::array<std::string_view, 6> kMarkers{"misc_terrain", "misc_foundation", "misc_hole",
                                                   "misc_town",    "misc_waypoint",   "misc_bridge"};

Obstacle obstacle_of(const Box& box) {
    return {{box.center(), Vec2::UnitX(), box.sizes().head<2>() / 2}, box.min().z(), box.max().z()};
}

/// Its footprint turns with it.
Obstacle obstacle_of(const Box& own, const bmap::Placement& placement) {
    const bmap::PlacedBox box({to_floats(own.min()), to_floats(own.max())}, placement);
    const Vec2 forward = from_floats(placement.axes[0]).head<2>();
    const Vec2 direction = forward.isZero() ? Vec2::UnitX() : forward.normalized();
    const Vec2 half_size(box.reach({direction.x(), direction.y(), 0}), box.reach({-direction.y(), direction.x(), 0}));
    const double half_height = box.half_size()[2];
    return {{to_vector(box.centre), direction, half_size}, box.centre[2] - half_height, box.centre[2] + half_height};
}

void add_triangles(const TriangleMesh& mesh, std::vector<Box>& boxes) {
    std::ranges::transform(mesh.triangles, std::back_inserter(boxes), [&](const auto& corners) {
        return bounds_of_all(corners, [&](std::size_t corner) { return mesh.vertices[corner].position; });
    });
}

/// The bounds of each solid brush and mesh of a model, and of each triangle of its solid patches.
std::vector<Box> solids_of(const ModelSource& model, const Brushes& brushes, const Materials& materials) {
    std::vector<Box> boxes;
    for (const Brush& brush : brushes.list) {
        const auto is_solid = [&](const BrushSide& side) { return materials[side.material].declaration->solid(); };
        if (brush.contents.opaque || (!brush.contents.is_areaportal() && std::ranges::any_of(brush.sides, is_solid))) {
            boxes.push_back(bounds_of(brush.cell));
        }
    }
    for (const auto& [mesh, material] : patch_meshes(model, materials)) {
        if (materials[material].declaration->solid()) {
            add_triangles(mesh, boxes);
        }
    }
    for (const ModelSource::Part& part : model.parts) {
        for (const formats::MapMesh& mesh : part.entity->meshes) {
            const Box box = bounds_of_all(mesh.vertices, [](const auto& vertex) { return to_vector(vertex.position); });
            boxes.push_back(box.translated(part.offset));
        }
    }
    std::erase_if(boxes, [](const Box& box) { return box.isEmpty(); });
    return boxes;
}

void add_liquids(const Brushes& brushes, const bmap::Placement& placement, std::vector<Obstacle>& obstacles) {
    using decl::Content;
    for (const Brush& brush : brushes.list) {
        if ((brush.contents.collision & bmap::contents_of(Content::water, Content::slime, Content::lava)) != 0) {
            Obstacle& liquid = obstacles.emplace_back(obstacle_of(bounds_of(brush.cell), placement));
            liquid.stops_roads = false;
            liquid.is_liquid = true;
        }
    }
}

void add_model(const Scene& scene, const SceneObject& object, const bmap::Placement& placement,
               std::vector<Obstacle>& obstacles) {
    const Obstacle whole = obstacle_of(largest_bounds(scene, object), placement);
    if (2 * whole.footprint.half_size.maxCoeff() <= kWidestModel) {
        obstacles.push_back(whole);
        return;
    }
    const formats::Model& model = scene.models.at(object.descriptor.model).model;
    const bmap::Vector scale = bmap::draw_scale(scale_range(object.descriptor, bounds_of(model)), placement.origin);
    std::vector<Box> boxes;
    for (const formats::ModelPart& part : model.parts) {
        add_triangles(placed_mesh(part, bmap::scaled(placement, scale)), boxes);
    }
    std::ranges::transform(boxes, std::back_inserter(obstacles), [](const Box& box) { return obstacle_of(box); });
}

}  // namespace

Box largest_bounds(const Scene& scene, const SceneObject& object) {
    Box bounds = bounds_of(scene.models.at(object.descriptor.model).model);
    bounds = bounds.isEmpty() ? Box(Vec3::Zero()) : bounds;
    Box largest;
    for (const bmap::Vector& scale : scale_range(object.descriptor, bounds)) {
        largest.extend(bounds.min().cwiseProduct(from_floats(scale)));
        largest.extend(bounds.max().cwiseProduct(from_floats(scale)));
    }
    return largest;
}

std::vector<Obstacle> find_obstacles(const MapSource& source, const Brushes& world,
                                     std::span<const CarvedEntity> entities) {
    std::vector<Obstacle> obstacles;
    const auto add = [&](const Obstacle& obstacle) { obstacles.push_back(obstacle); };
    for (const Foundation& foundation : source.landscape.foundations) {
        add({foundation});
    }
    for (const Box& box : solids_of(source.models.world, world, source.materials)) {
        add(obstacle_of(box));
    }
    add_liquids(world, {}, obstacles);
    const Scene& scene = source.scene;
    for (const PlacedObject& placed : scene.placed) {
        const SceneObject& object = scene.objects[scene.variants[placed.variant].object];
        if (object.brush_model) {
            add_liquids(entities[*object.brush_model].model.brushes, placed.placement, obstacles);
        }
        if (placed.is_hidden) {
            continue;
        }
        if (!object.brush_model) {
            add_model(scene, object, placed.placement, obstacles);
            continue;
        }
        for (const Box& box : solids_of(source.models.brush_entities[*object.brush_model],
                                        entities[*object.brush_model].model.brushes, source.materials)) {
            add(obstacle_of(box, placed.placement));
        }
    }
    for (const Seed& seed : source.seeds) {
        const EntityKeys keys(source.map(), seed.entity);
        if (std::ranges::none_of(kMarkers, [&](std::string_view marker) { return keys.is_a(marker); })) {
            add(obstacle_of(padded(Box(seed.position), kEntityReach)));
            obstacles.back().stops_roads = false;
        }
    }
    return obstacles;
}

std::vector<Obstacle> obstacles_on(const HeightField& field, const SettlementPlan& plan,
                                   std::span<const Obstacle> all) {
    const auto [lowest, highest] = std::ranges::minmax(field.heights);
    std::vector<Obstacle> own;
    for (Obstacle obstacle : all) {
        obstacle.bottom -= field.grid.origin[2];
        obstacle.top -= field.grid.origin[2];
        const auto is_part_of = [&](const Bridge& bridge) {
            return bridge.deck.distance(obstacle.footprint.origin.head<2>()) <= kEntityReach &&
                   obstacle.footprint.half_size.norm() <= 2 * bridge.deck.half_size.norm();
        };
        if (obstacle.top > lowest && obstacle.bottom < highest + kHeadroom &&
            (obstacle.is_liquid || std::ranges::none_of(plan.bridges, is_part_of))) {
            own.push_back(obstacle);
        }
    }
    for (const Bridge& bridge : plan.bridges) {
        own.push_back({.footprint = bridge.deck, .stops_roads = false});
    }
    return own;
}

}  // namespace bspc::towns
