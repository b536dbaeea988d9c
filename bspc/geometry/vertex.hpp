#pragma once

// Plane-based vertices with an exact side test, after Bernstein and Fussell, "Fast, Exact, Linear Booleans" (2009),
// with integer coefficients as in Nehring-Wirxel et al., "Fast Exact Booleans for Iterated CSG using
// Octree-Embedded BSPs" (2021).

#include <array>
#include <cstdint>
#include <span>

#include "geometry/plane.hpp"

namespace bspc {

enum class Side : std::int8_t { back = -1, on = 0, front = 1 };

/// Where a whole shape lies. Touching the plane does not count as crossing it.
enum class Placement : std::uint8_t { on = 0, front = 1, back = 2, across = 3 };

/// The point where three planes meet. The planes define it; the position is a rounded copy, so error does not grow
/// with the number of cuts.
struct Vertex {
    Vec3 position;
    std::array<PlaneId, 3> planes;

    [[nodiscard]] bool lies_on(PlaneId plane) const {
        return coplanar(planes[0], plane) || coplanar(planes[1], plane) || coplanar(planes[2], plane);
    }
};

/// The planes must meet in one point, inside the world box.
Vertex make_vertex(const PlaneTable& planes, PlaneId a, PlaneId b, PlaneId c);

/// A distance computed from a Vertex's position is wrong by less than this.
constexpr double kUncertainDistance = 1e-6;

/// The slow half of side_of, for a vertex within kUncertainDistance of the plane.
Side exact_side_of(const PlaneTable& planes, const Vertex& vertex, PlaneId plane);

/// Which side of the plane the vertex is on, decided exactly.
inline Side side_of(const PlaneTable& planes, const Vertex& vertex, PlaneId plane) {
    const double distance = planes[plane].distance(vertex.position);
    if (distance > kUncertainDistance) {
        return Side::front;
    }
    if (distance < -kUncertainDistance) {
        return Side::back;
    }
    return vertex.lies_on(plane) ? Side::on : exact_side_of(planes, vertex, plane);
}

/// Where the vertices lie as a whole, decided exactly.
Placement place(const PlaneTable& planes, std::span<const Vertex> vertices, PlaneId plane);

inline Box bounds_of(std::span<const Vertex> vertices) {
    return bounds_of_all(vertices, &Vertex::position);
}

/// The mean of the positions, which lies inside the convex shape that they span.
Vec3 centre_of(std::span<const Vertex> vertices);

}  // namespace bspc
