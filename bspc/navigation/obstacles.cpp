#include "navigation/obstacles.hpp"

#include <algorithm>

#include "formats/bmap_terrain.hpp"

namespace bspc {
namespace {

using enum decl::Content;

constexpr bmap::Contents kHazards = bmap::contents_of(lava, slime);

Eigen::Affine3d motion_of(const bmap::Placement& placement) {
    Eigen::Affine3d motion = Eigen::Affine3d::Identity();
    for (int axis = 0; axis < 3; ++axis) {
        motion.linear().col(axis) = from_floats(placement.axes[axis]);
    }
    motion.translation() = to_vector(placement.origin);
    return motion;
}

/// `bounds` are those that it has after the motion.
ConvexShape moved_shape(std::vector<bmap::Plane> planes, const Eigen::Affine3d& motion, const Box& bounds) {
    const Eigen::Matrix3d for_normals = motion.linear().inverse().transpose();
    for (bmap::Plane& plane : planes) {
        const Vec3 normal = for_normals * Vec3(plane[0], plane[1], plane[2]);
        const double length = normal.norm();
        plane = {normal.x() / length, normal.y() / length, normal.z() / length,
                 (plane[3] - normal.dot(motion.translation())) / length};
    }
    return {std::move(planes), {to_array(bounds.min()), to_array(bounds.max())}};
}

std::vector<bmap::Plane> planes_round(const Box& box) {
    const auto [low, high] = std::pair(box.min(), box.max());
    return {{-1, 0, 0, low.x()},  {1, 0, 0, -high.x()}, {0, -1, 0, low.y()},
            {0, 1, 0, -high.y()}, {0, 0, -1, low.z()},  {0, 0, 1, -high.z()}};
}

void add_triangle(const std::array<Vec3, 3>& corners, const Box& box, const Vec3& origin, TileShapes& shapes) {
    if (Box(corners[0]).extend(corners[1]).extend(corners[2]).intersects(box)) {
        const auto own = [&](int corner) { return to_floats(Vec3(corners[corner] - origin)); };
        shapes.triangles.push_back({own(0), own(1), own(2)});
    }
}

void add_ground(const bmap::Map& map, const bmap::Terrain& terrain, const Box& box, const Vec3& origin,
                TileShapes& shapes) {
    const auto cell_at = [&](const Vec3& place, int axis) {
        const double cell = (place[axis] - terrain.origin[axis]) / terrain.cell_size[axis];
        return static_cast<std::uint32_t>(std::clamp(cell, 0.0, terrain.cells[axis] - 1.0));
    };
    const bmap::TerrainView ground(map, terrain);
    const auto point = [&](std::uint32_t x, std::uint32_t y) -> Vec3 {
        const float height = ground.height_at(x, y);
        return to_vector(terrain.origin) + Vec3(x * terrain.cell_size[0], y * terrain.cell_size[1], height);
    };
    for (std::uint32_t y = cell_at(box.min(), 1); y <= cell_at(box.max(), 1); ++y) {
        for (std::uint32_t x = cell_at(box.min(), 0); x <= cell_at(box.max(), 0); ++x) {
            if (ground.is_hole(x, y)) {
                continue;
            }
            std::array ring{point(x, y), point(x + 1, y), point(x + 1, y + 1), point(x, y + 1)};
            // The diagonal joins the two points whose column and row add up to an even number.
            std::ranges::rotate(ring, ring.begin() + (x + y) % 2);
            add_triangle({ring[0], ring[1], ring[2]}, box, origin, shapes);
            add_triangle({ring[0], ring[2], ring[3]}, box, origin, shapes);
        }
    }
}

}  // namespace

Obstacles::Obstacles(const bmap::Map& map, const std::map<int, Obstacle>& of_entity, const decl::Agent& agent)
    : map_(map),
      blocking_(agent.clip == decl::Agent::Clip::player ? bmap::contents_of(solid, player_clip)
                                                        : bmap::contents_of(solid, monster_clip, aas_solid)) {
    add_world();
    add_instances(of_entity);
}

Box Obstacles::own_bounds_of(const bmap::Body& body) const {
    const bmap::Collision& collision = map_.collision;
    Box bounds;
    for (const bmap::Volume& volume : body.volumes.of(collision.volumes)) {
        if ((volume.contents & (blocking_ | kHazards)) != 0) {
            for (const bmap::Point& point : volume.points.of(collision.points)) {
                bounds.extend(to_vector(point));
            }
        }
    }
    for (const bmap::CollisionTriangle& triangle : body.triangles.of(collision.triangles)) {
        if ((triangle.contents & blocking_) != 0) {
            for (const std::uint32_t point : triangle.points) {
                bounds.extend(to_vector(collision.points[point]));
            }
        }
    }
    return bounds;
}

void Obstacles::add_world() {
    const auto add = [&](const bmap::Body& part) {
        if (const Box bounds = own_bounds_of(part); !bounds.isEmpty()) {
            list_.push_back({.body = part, .own_bounds = bounds, .bounds = bounds});
        }
    };
    const bmap::Body& world = map_.collision.bodies.at(0);
    for (const std::uint32_t volume : world.volumes.indices()) {
        add({.volumes = {volume, 1}});
    }
    for (const std::uint32_t triangle : world.triangles.indices()) {
        add({.triangles = {triangle, 1}});
    }
    for (std::size_t index = 0; index < map_.terrains.size(); ++index) {
        if ((map_.collision.terrains[index].contents & blocking_) != 0) {
            const auto& [origin, cell_size, cells, heights, holes, tiles] = map_.terrains[index];
            const auto [lowest, highest] = std::ranges::minmax(heights.of(map_.heights));
            const Box bounds(Vec3(0, 0, lowest), Vec3(cells[0] * cell_size[0], cells[1] * cell_size[1], highest));
            list_.push_back(
                {.terrain = static_cast<std::int32_t>(index), .bounds = bounds.translated(to_vector(origin))});
        }
    }
}

void Obstacles::add_instances(const std::map<int, Obstacle>& of_entity) {
    std::vector<Box> bounds_of_body;
    bounds_of_body.reserve(map_.collision.bodies.size());
    for (const bmap::Body& body : map_.collision.bodies) {
        bounds_of_body.push_back(own_bounds_of(body));
    }
    for (const bmap::Pool& pool : map_.pools) {
        for (const bmap::Instance& instance : pool.instances.of(map_.instances)) {
            const bmap::Object& object = map_.objects[map_.variants[instance.variant].object];
            const auto chosen = of_entity.find(static_cast<int>(instance.entity_number));
            const bool is_mobile = (object.flags & bmap::Object::kMobile) != 0;
            const Obstacle usual = is_mobile ? Obstacle::none : Obstacle::fixed;
            const Obstacle obstacle = chosen != of_entity.end() ? chosen->second : usual;
            const Eigen::Affine3d motion = motion_of(pool.placement_of(instance));
            if (object.body < 0 || bounds_of_body[object.body].isEmpty() || obstacle == Obstacle::none ||
                !std::isnormal(motion.linear().determinant())) {
                continue;
            }
            const Box& own = bounds_of_body[object.body];
            PlacedShapes& placed = list_.emplace_back(PlacedShapes{map_.collision.bodies[object.body], std::nullopt,
                                                                   true, motion, own, own.transformed(motion)});
            const Vec3 size = placed.bounds.sizes();
            const bool is_flat = size.z() < std::min(size.x(), size.y());
            if (obstacle == Obstacle::door || (obstacle == Obstacle::door_unless_flat && !is_flat)) {
                placed.door = instance.entity_number;
            }
        }
    }
}

void Obstacles::add_volumes(const PlacedShapes& placed, const Box& box, const Vec3& origin, TileShapes& shapes) const {
    const bmap::Collision& collision = map_.collision;
    for (const bmap::Volume& volume : placed.body.volumes.of(collision.volumes)) {
        Box bounds;
        for (const bmap::Point& point : volume.points.of(collision.points)) {
            bounds.extend(placed.to_world * to_vector(point));
        }
        if ((volume.contents & (blocking_ | kHazards)) == 0 || !bounds.intersects(box)) {
            continue;
        }
        const auto planes = volume.sides.of(collision.sides) | std::views::transform(&bmap::VolumeSide::plane);
        ConvexShape shape = moved_shape({planes.begin(), planes.end()}, Eigen::Translation3d(-origin) * placed.to_world,
                                        bounds.translated(-origin));
        if ((volume.contents & blocking_) == 0) {
            shapes.hazards.push_back(std::move(shape));
        } else if (placed.door) {
            shapes.doors.push_back({*placed.door, std::move(shape)});
        } else {
            shapes.solids.push_back(std::move(shape));
        }
    }
}

void Obstacles::add_triangles(const PlacedShapes& placed, const Box& box, const Vec3& origin,
                              TileShapes& shapes) const {
    if (placed.door && placed.body.triangles.count > 0) {
        // A door that is a mesh takes up the box round it.
        shapes.doors.push_back(
            {*placed.door, moved_shape(planes_round(placed.own_bounds), Eigen::Translation3d(-origin) * placed.to_world,
                                       placed.bounds.translated(-origin))});
        return;
    }
    for (const bmap::CollisionTriangle& triangle : placed.body.triangles.of(map_.collision.triangles)) {
        const auto corner = [&](int i) -> Vec3 {
            return placed.to_world * to_vector(map_.collision.points[triangle.points[i]]);
        };
        if ((triangle.contents & blocking_) != 0) {
            add_triangle({corner(0), corner(1), corner(2)}, box, origin, shapes);
        }
    }
}

TileShapes Obstacles::shapes_in(std::span<const std::uint32_t> indices, const Box& box, const Vec3& origin) const {
    TileShapes shapes;
    for (const std::uint32_t index : indices) {
        const PlacedShapes& placed = list_[index];
        if (placed.terrain) {
            add_ground(map_, map_.terrains[*placed.terrain], box, origin, shapes);
        }
        add_volumes(placed, box, origin, shapes);
        add_triangles(placed, box, origin, shapes);
    }
    std::ranges::stable_sort(shapes.doors, {}, &DoorShape::entity);
    return shapes;
}

}  // namespace bspc
