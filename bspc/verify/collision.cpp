#include <fmt/format.h>

#include <algorithm>

#include "geometry/tolerances.hpp"
#include "input/faults.hpp"
#include "verify/checks.hpp"

namespace bspc {
namespace {

/// A trace uses both a volume's planes and its points, so they must describe one convex solid. Empty if they do.
std::string_view defect_of(const bmap::Collision& collision, const bmap::Volume& volume) {
    const auto sides = volume.sides.of(collision.sides);
    const auto points = volume.points.of(collision.points);
    if (volume.contents == 0 || sides.size() < 4) {
        return "has no contents, or too few sides";
    }
    std::vector<bool> is_a_corner(points.size());
    for (const bmap::VolumeSide& side : sides) {
        const Plane plane = to_plane(side.plane);
        if (std::abs(plane.normal.norm() - 1) > kRounding) {
            return "has a side whose normal is not of unit length";
        }
        const auto corners = side.corners.of(collision.corners);
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const auto corner = [&](std::size_t n) {
                return to_vector(points[corners[(i + n) % corners.size()].point]);
            };
            const Plane across = to_plane(sides[corners[i].neighbour].plane);
            if (std::max({std::abs(plane.distance(corner(0))), std::abs(across.distance(corner(0))),
                          std::abs(across.distance(corner(1)))}) > kSnap) {
                return "has an edge that is not on both its sides";
            }
            if (across.distance(corner(2)) > kSnap) {
                return "is not convex, or is inside out";
            }
            is_a_corner[corners[i].point] = true;
        }
    }
    return points.size() >= 4 && std::ranges::count(is_a_corner, false) > 0 ? "has a point that is no corner" : "";
}

}  // namespace

void verify_collision(const bmap::Map& map, Findings& findings) {
    const bmap::Collision& collision = map.collision;
    for (std::size_t index = 0; index < collision.volumes.size(); ++index) {
        const bmap::Volume& volume = collision.volumes[index];
        if (const std::string_view defect = defect_of(collision, volume); !defect.empty()) {
            const Vec3 place = to_vector(collision.points[volume.points.first]);
            findings.add(kBmapStructure, fmt::format("volume {} at {} {}", index, describe(place), defect), place);
        }
    }
    for (std::size_t index = 0; index < collision.triangles.size(); ++index) {
        const bmap::CollisionTriangle& triangle = collision.triangles[index];
        const auto corner = [&](std::size_t n) { return to_vector(collision.points[triangle.points[n]]); };
        if (triangle.contents == 0 || (corner(1) - corner(0)).cross(corner(2) - corner(0)).isZero(0)) {
            findings.add(
                kBmapStructure,
                fmt::format("collision triangle {} at {} has no contents or no area", index, describe(corner(0))),
                corner(0));
        }
    }
}

}  // namespace bspc
