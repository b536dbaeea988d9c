#include "runtime_loader/collision/brute_force.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "geometry/polygon.hpp"

namespace bspc::testing {
namespace {

using Corners = std::array<Vec3, 3>;

double distance_to_triangle(const Vec3& point, const Corners& corners) {
    const Vec3 normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalized();
    bool is_over_it = true;
    double nearest = kInfinity;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3& next = corners[(i + 1) % 3];
        is_over_it = is_over_it && (next - corners[i]).cross(point - corners[i]).dot(normal) > 0;
        nearest = std::min(nearest, squared_distance_to_segment(point, corners[i], next));
    }
    return is_over_it ? std::abs(normal.dot(point - corners[0])) : std::sqrt(nearest);
}

/// Every axis that could separate a box from the solid.
std::vector<Vec3> axes_for(std::span<const Corners> triangles) {
    std::vector<Vec3> axes{Vec3::UnitX(), Vec3::UnitY(), Vec3::UnitZ()};
    for (const auto& [a, b, c] : triangles) {
        axes.push_back((b - a).cross(c - a).normalized());
        for (int axis = 0; axis < 3; ++axis) {
            for (const Vec3& edge : {Vec3(b - a), Vec3(c - b), Vec3(a - c)}) {
                axes.push_back(edge.cross(Vec3::Unit(axis)).normalized());
            }
        }
    }
    std::erase_if(axes, [](const Vec3& axis) { return axis.isZero(); });
    return axes;
}

}  // namespace

BruteForce::BruteForce(const loader::World& world, std::span<const loader::InstanceId> instances) {
    const bmap::Map& map = world.map();
    add(map.collision, map.collision.bodies[0], {});
    for (const loader::InstanceId instance : instances) {
        if (const std::int32_t body = map.objects[world.object_of(instance)].body; body >= 0) {
            add(map.collision, map.collision.bodies[body], world.placement_of(instance));
        }
    }
    for (const bmap::Terrain& terrain : map.terrains) {
        add(terrain, terrain.heights.of(map.heights));
    }
}

void BruteForce::add(std::vector<Corners> triangles) {
    Convex& convex = convexes_.emplace_back(Convex{std::move(triangles)});
    for (const auto& [a, b, c] : convex.triangles) {
        convex.bounds.extend(a).extend(b).extend(c);
    }
    std::vector<Vec3> points;
    for (const Corners& corners : convex.triangles) {
        points.insert(points.end(), corners.begin(), corners.end());
    }
    std::ranges::sort(points, [](const Vec3& a, const Vec3& b) { return comes_before(a, b); });
    points.erase(std::unique(points.begin(), points.end()), points.end());
    for (const Vec3& axis : axes_for(convex.triangles)) {
        const auto [least, most] = distance_range(points, Plane{axis});
        convex.extents.emplace_back(axis, least, most);
    }
}

void BruteForce::add(const bmap::Collision& collision, const bmap::Body& body, const bmap::Placement& placement) {
    const auto placed = [&](std::uint32_t point) -> Vec3 {
        const auto [x, y, z] = collision.points[point];
        return to_vector(placement.origin) + x * from_floats(placement.axes[0]) + y * from_floats(placement.axes[1]) +
               z * from_floats(placement.axes[2]);
    };
    for (const bmap::Volume& volume : body.volumes.of(collision.volumes)) {
        std::vector<Corners> triangles;
        for (const bmap::VolumeSide& side : volume.sides.of(collision.sides)) {
            const auto corner = [&](std::size_t i) {
                return placed(volume.points.first + side.corners.of(collision.corners)[i].point);
            };
            for (std::size_t i = 2; i < side.corners.count; ++i) {
                triangles.push_back({corner(0), corner(i - 1), corner(i)});
            }
        }
        add(std::move(triangles));
    }
    for (const bmap::CollisionTriangle& triangle : body.triangles.of(collision.triangles)) {
        add({{placed(triangle.points[0]), placed(triangle.points[1]), placed(triangle.points[2])}});
    }
}

void BruteForce::add(const bmap::Terrain& terrain, std::span<const float> heights) {
    const auto at = [&](std::uint32_t x, std::uint32_t y) -> Vec3 {
        return to_vector(terrain.origin) +
               Vec3(x * terrain.cell_size[0], y * terrain.cell_size[1], heights[y * (terrain.cells[0] + 1) + x]);
    };
    for (std::uint32_t y = 0; y < terrain.cells[1]; ++y) {
        for (std::uint32_t x = 0; x < terrain.cells[0]; ++x) {
            const std::uint32_t odd = (x + y) % 2;
            add({{at(x + odd, y), at(x + 1 - odd, y + 1), at(x + 1 - odd, y)}});
            add({{at(x + odd, y), at(x + 1 - odd, y + 1), at(x + odd, y + 1)}});
        }
    }
}

double BruteForce::first_touch(const Vec3& from, const Vec3& to, const Vec3& half_size) const {
    const Box swept(from.cwiseMin(to) - half_size, from.cwiseMax(to) + half_size);
    double first = 1;
    for (const Convex& convex : convexes_) {
        if (!convex.bounds.intersects(swept)) {
            continue;
        }
        double enter = 0;
        double leave = first;
        for (const auto& [axis, least, most] : convex.extents) {
            const double low = least - axis.dot(from);
            const double high = most - axis.dot(from);
            const double reach = axis.cwiseAbs().dot(half_size);
            const double rate = axis.dot(to - from);
            const auto [in, out] = std::minmax({(low - reach) / rate, (high + reach) / rate});
            enter = std::max(enter, in);
            leave = std::min(leave, out);
            if (enter > leave) {
                break;
            }
        }
        first = enter <= leave ? enter : first;
    }
    return first;
}

double BruteForce::distance(const Vec3& middle, double half_length, double limit) const {
    const Box near = padded(Box(middle), half_length + limit);
    for (const Convex& convex : convexes_) {
        for (const Corners& corners :
             std::span(convex.triangles).first(convex.bounds.intersects(near) ? convex.triangles.size() : 0)) {
            const auto at = [&](double z) { return distance_to_triangle(middle + Vec3(0, 0, z), corners); };
            double low = -half_length;
            double high = half_length;
            // The distance is convex along the segment, so a third of it can be ruled out each time.
            while (high - low > 1e-4 && at(low) - (high - low) < limit) {
                const double third = (high - low) / 3;
                if (at(low + third) < at(high - third)) {
                    high -= third;
                } else {
                    low += third;
                }
            }
            limit = std::min(limit, at(low));
        }
    }
    return limit;
}

Vec3 random_vector(std::mt19937& random) {
    Vec3 vector;
    for (double& component : vector) {
        component = static_cast<double>(random()) / std::mt19937::max() * 2 - 1;
    }
    return vector;
}

loader::World jumble(std::uint32_t seed, const Vec3& middle) {
    std::mt19937 random(seed);
    const auto somewhere = [&]() -> Vec3 { return middle + 420 * random_vector(random) - Vec3(0, 0, 40); };
    TestMap map;
    map.add_room(middle - Vec3::Constant(512), middle + Vec3::Constant(512)).add_light(middle + Vec3(0, 0, 500));
    map.add(TestEntity{{{"classname", "misc_terrain"}, {"terrain", "land"}}, Vec3(middle - Vec3(0, 0, 500))});
    for (int i = 0; i < 40; ++i) {
        const Vec3 size = 40 * (random_vector(random).array() + 1.05);
        Eigen::Isometry3d motion(Eigen::Translation3d{somewhere()});
        motion.rotate(Eigen::AngleAxisd(i % 4 == 0 ? 0 : i, random_vector(random).normalized()));
        map.add(transformed(
            i % 2 == 0 ? box(Vec3::Zero(), size) : prism({{0, 0}, {size.x(), 0}, {0, size.y()}}, 0, size.z()), motion));
    }
    for (int i = 0; i < 4; ++i) {
        const Vec3 corner = somewhere();
        map.add(TestPatch{.point = [=](int column, int row) -> Vec3 {
            return corner + Vec3(40 * column, 40 * row, 60 * (column % 2) - 30 * (row % 2));
        }});
    }
    map.add(TestEntity{{{"classname", "func_door"}, {"name", "door"}, {"model", "door"}, {"angle", "30"}},
                       somewhere(),
                       {box({-60, -4, -60}, {60, 4, 60})}});
    std::string declarations =
        "terrain land { material floor  extent 960 800  cell 32  noise plain 400  height 0 to 140 }";
    for (const char* shape : {"box", "cylinder", "sphere", "hull", "mesh"}) {
        declarations += fmt::format("\nobject {0} {{ model crate.obj  collision {0} }}", shape);
        for (const double mirror : {-2.0, 2.0}) {
            const Vec3 skew = random_vector(random);
            const std::string axes = fmt::format("{} {} 0 0 3 {} {} 0 2", mirror, skew.x(), skew.y(), skew.z());
            map.add(prop(somewhere(), {{"object", shape}, {"rotation", axes}}));
        }
    }
    return loader::World(PropGame(declarations).compile(map).map);
}

}  // namespace bspc::testing
