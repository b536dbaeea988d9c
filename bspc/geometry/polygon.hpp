#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "geometry/vertex.hpp"

namespace bspc {

/// A convex polygon by its rounded positions, counter-clockwise from the front. Surfaces use these, because they are
/// welded afterwards; whatever decides what is sealed uses a Winding.
using Polygon = std::vector<Vec3>;

double area_of(const Polygon& polygon);
double total_area(std::span<const Polygon> pieces);
inline Box bounds_of(const Polygon& polygon) {
    return bounds_of_all(polygon);
}
Vec3 centre_of(const Polygon& polygon);

/// The unit normal of the triangle that the first three corners make.
inline Vec3 normal_of(const Polygon& triangle) {
    return (triangle[1] - triangle[0]).cross(triangle[2] - triangle[0]).normalized();
}

/// Whether the pieces together are wider than kHairline. A tree may have sliced them into slivers that are not.
bool is_wider_than_a_hairline(std::span<const Polygon> pieces);

/// The least and greatest distance of a vertex from the plane.
template <class Vertices, class Position = std::identity>
std::pair<double, double> distance_range(const Vertices& vertices, const Plane& plane, Position position = {}) {
    double lowest = kInfinity;
    double highest = -lowest;
    for (const auto& vertex : vertices) {
        const double distance = plane.distance(std::invoke(position, vertex));
        lowest = std::min(lowest, distance);
        highest = std::max(highest, distance);
    }
    return {lowest, highest};
}

struct PolygonHalves {
    Polygon front;
    Polygon back;
};

/// Vertices within `margin` of the plane count as on it. There must be others on both sides. The result reuses the
/// memory of `halves`.
PolygonHalves split(std::span<const Vec3> polygon, const Plane& plane, double margin, PolygonHalves halves = {});

/// The planes through the edges, square to the polygon and facing outward.
std::vector<Plane> edge_planes(const Polygon& polygon, const Vec3& normal);

Vec3 nearest_point(const Polygon& polygon, const Vec3& normal, const Vec3& point);

/// Whether one of the planes has all of the polygon in front of it, or on it.
bool lies_outside(const Polygon& polygon, std::span<const Plane> region);

/// Replaces the pieces by what remains of them outside the convex region behind all the planes.
void subtract(std::vector<Polygon>& pieces, const std::vector<Plane>& region);

}  // namespace bspc
