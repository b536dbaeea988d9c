#pragma once

#include <algorithm>
#include <limits>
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
Box bounds_of(const Polygon& polygon);
Vec3 centre_of(const Polygon& polygon);

/// Judges the pieces as a whole, since a tree may have sliced them into slivers.
bool is_wider_than_a_hairline(std::span<const Polygon> pieces);

/// The least and greatest distance of a vertex from the plane.
inline std::pair<double, double> distance_range(std::span<const Vec3> polygon, const Plane& plane) {
    double lowest = std::numeric_limits<double>::infinity();
    double highest = -lowest;
    for (const Vec3& point : polygon) {
        const double distance = plane.distance(point);
        lowest = std::min(lowest, distance);
        highest = std::max(highest, distance);
    }
    return {lowest, highest};
}

struct PolygonHalves {
    Polygon front;
    Polygon back;
};

/// Vertices within `margin` of the plane count as on it. There must be others on both sides.
PolygonHalves split(const Polygon& polygon, const Plane& plane, double margin);

/// The same, into storage that is used again. The polygon must not be one of the halves.
void split(std::span<const Vec3> polygon, const Plane& plane, double margin, PolygonHalves& halves);

/// The planes through the edges, square to the polygon and facing outward.
std::vector<Plane> edge_planes(const Polygon& polygon, const Vec3& normal);

Vec3 nearest_point(const Polygon& polygon, const Vec3& normal, const Vec3& point);

/// Whether one of the planes has all of the polygon in front of it, or on it.
bool lies_outside(const Polygon& polygon, std::span<const Plane> region);

/// Replaces the pieces by what remains of them outside the convex region behind all the planes.
void subtract(std::vector<Polygon>& pieces, const std::vector<Plane>& region);

}  // namespace bspc
