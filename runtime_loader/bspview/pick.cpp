#include "bspview/pick.hpp"

#include <fmt/core.h>

#include <Eigen/Geometry>
#include <algorithm>

#include "bspview/camera.hpp"
#include "formats/bmap_pose.hpp"
#include "formats/bmap_terrain.hpp"

namespace bspview {
namespace {

using Vec3 = Eigen::Vector3d;

constexpr double kNever = std::numeric_limits<double>::infinity();

/// In units.
constexpr double kThickestDoor = 16;

template <class Array>
Vec3 to_vector(const Array& array) {
    return {array[0], array[1], array[2]};
}

/// Distances along it are in lengths of its direction, which no change of space alters.
struct Ray {
    Vec3 start;
    Vec3 direction;

    /// By Möller and Trumbore's test. `side` is 1 to meet only a triangle's front, -1 only its back, and 0 either.
    [[nodiscard]] double meet(const Vec3& a, const Vec3& b, const Vec3& c, int side = 0) const {
        const Vec3 p = direction.cross(c - a);
        const Vec3 q = (start - a).cross(b - a);
        const double determinant = (b - a).dot(p);
        const double u = (start - a).dot(p) / determinant;
        const double v = direction.dot(q) / determinant;
        const double distance = (c - a).dot(q) / determinant;
        return determinant * side >= 0 && u >= 0 && v >= 0 && u + v <= 1 && distance > 0 ? distance : kNever;
    }

    [[nodiscard]] bool may_meet(const std::array<bmap::Vector, 2>& bounds) const {
        const Vec3 to_centre = (to_vector(bounds[0]) + to_vector(bounds[1])) / 2 - start;
        const double squared_radius = (to_vector(bounds[1]) - to_vector(bounds[0])).squaredNorm() / 4;
        return to_centre.cross(direction).squaredNorm() <= squared_radius * direction.squaredNorm();
    }
};

/// The ray is in the surface's space. `posed` stands in for the surface's vertices, unless it is empty.
double meet(const bmap::Map& map, const bmap::Surface& surface, bmap::Range range, Ray ray,
            std::span<const bmap::Vertex> posed) {
    const bmap::Material& material = map.materials[surface.material];
    ray.start -= to_vector(surface.origin);
    double nearest = kNever;
    if ((material.stages.count == 0 && material.coverage != decl::Coverage::opaque) ||
        (posed.empty() && !ray.may_meet(surface.bounds))) {
        return nearest;
    }
    // In the order of decl::Cull.
    const int side = std::array{1, -1, 0, 0}[static_cast<std::size_t>(material.cull)];
    const auto indices = range.of(map.indices);
    const std::span vertices = posed.empty() ? surface.vertices.of(map.vertices) : posed;
    const auto corner = [&](std::size_t i) { return to_vector(vertices[indices[i]].position); };
    for (std::size_t i = 0; i + 2 < indices.size(); i += 3) {
        nearest = std::min(nearest, ray.meet(corner(i), corner(i + 1), corner(i + 2), side));
    }
    return nearest;
}

/// Empty for a surface that no bones move.
std::vector<bmap::Vertex> posed_vertices(const loader::World& world, loader::InstanceId instance, std::uint32_t surface,
                                         double time) {
    const bmap::Map& map = world.map();
    const std::span weights = bmap::weights_of(map, surface);
    if (weights.empty() || !world.is_animated(instance)) {
        return {};
    }
    loader::Pose pose;
    pose.set(world.skeleton_of(instance), world.animation_of(instance), time);
    std::vector<bmap::Vertex> vertices(weights.size());
    std::ranges::transform(
        map.surfaces[surface].vertices.of(map.vertices), weights, vertices.begin(),
        [&](const auto& vertex, const auto& own) { return bmap::skinned(vertex, own, pose.bones()); });
    return vertices;
}

Ray in_space_of(const bmap::Placement& placement, const Ray& ray) {
    Eigen::Matrix3d axes;
    axes << to_vector(placement.axes[0]), to_vector(placement.axes[1]), to_vector(placement.axes[2]);
    const Eigen::Matrix3d inverse = axes.inverse();
    return {inverse * (ray.start - to_vector(placement.origin)), inverse * ray.direction};
}

std::string describe(const loader::World& world, loader::InstanceId id) {
    const bmap::Map& map = world.map();
    const bmap::Object& object = map.objects[world.object_of(id)];
    const bmap::Text name = object.name.count > 0 ? object.name : map.meshes[map.lods[object.lods.first].mesh].name;
    if (id.index >= map.instances.size() || id.generation > 0) {
        // A game has added it, so it has no number.
        return std::string(map.text(name));
    }
    const std::uint32_t number = map.instances[id.index].entity_number;
    const auto entity = std::ranges::find(map.entities, number, &bmap::Entity::number);
    if (entity != map.entities.end()) {
        return fmt::format("{} {} {}", number, value_of(map, *entity, "classname"), value_of(map, *entity, "name"));
    }
    return fmt::format("{} {}", number, map.text(name));
}

/// On terrain, that of the layer that covers the most there.
std::uint32_t material_at(const bmap::Map& map, const bmap::Surface& surface, const Vec3& point) {
    if (surface.tile < 0) {
        return surface.material;
    }
    const bmap::TerrainView ground(map, map.terrains[map.terrain_tiles[surface.tile].terrain]);
    return map.terrain_layers[ground.layer_at(point.x(), point.y()).value_or(0)].material;
}

std::optional<std::uint32_t> nearest_portal(const bmap::Map& map, const Ray& ray, double limit) {
    std::optional<std::uint32_t> found;
    for (std::uint32_t portal = 0; portal < map.portals.size(); ++portal) {
        const auto points = map.portals[portal].points.of(map.portal_points);
        for (std::size_t i = 2; i < points.size(); ++i) {
            const double distance = ray.meet(to_vector(points[0]), to_vector(points[i - 1]), to_vector(points[i]));
            if (distance < limit) {
                limit = distance;
                found = portal;
            }
        }
    }
    return found;
}

}  // namespace

Pick pick(const loader::World& world, const loader::Visible& visible, const loader::View& view, double right, double up,
          double time) {
    const bmap::Map& map = world.map();
    const Vec3 direction = to_vector(view.forward) + right * view.half_width * to_vector(view.right) +
                           up * view.half_height * to_vector(view.up);
    const Ray ray{to_vector(view.eye), direction.normalized()};
    double nearest = kNever;
    const bmap::Surface* met = nullptr;
    std::optional<loader::InstanceId> owner;
    const auto consider = [&](std::uint32_t index, bmap::Range indices, const Ray& own_ray,
                              std::optional<loader::InstanceId> instance) {
        const bmap::Surface& surface = map.surfaces[index];
        // A decal is before the wall that it lies in.
        const double lift = map.materials[surface.material].polygon_offset / 64;
        const auto posed = instance ? posed_vertices(world, *instance, index, time) : std::vector<bmap::Vertex>();
        if (const double distance = meet(map, surface, indices, own_ray, posed) - lift; distance < nearest) {
            nearest = distance;
            met = &surface;
            owner = instance;
        }
    };
    for (const std::uint32_t cluster : visible.clusters) {
        consider(map.clusters[cluster].surface, map.clusters[cluster].indices, ray, std::nullopt);
    }
    for (const loader::Batch& batch : visible.batches) {
        for (const loader::DrawnInstance& instance : batch.instances.of(visible.instances)) {
            const Ray own_ray = in_space_of(world.placement_of(instance.id), ray);
            if (own_ray.may_meet(map.objects[world.object_of(instance.id)].bounds)) {
                consider(batch.surface, map.surfaces[batch.surface].indices, own_ray, instance.id);
            }
        }
    }
    Pick result{.portal = nearest_portal(map, ray, nearest + kThickestDoor)};
    if (met != nullptr) {
        result.material = map.text(map.materials[material_at(map, *met, ray.start + nearest * ray.direction)].name);
        result.entity = owner ? describe(world, *owner) : "0 worldspawn";
    }
    return result;
}

}  // namespace bspview
