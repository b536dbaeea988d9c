#pragma once

// Convex polyhedra stored as their dual triangles, after Ray et al., "Meshless Voronoi on the GPU" (2018).

#include <span>
#include <vector>

#include "geometry/polygon.hpp"
#include "geometry/vertex.hpp"

namespace bspc {

/// An exact convex polygon, counter-clockwise from the front. Each vertex's planes are the support, the edge that
/// arrives and the edge that leaves. Neighbouring vertices may coincide.
using Winding = std::vector<Vertex>;

/// The part behind the plane, which must cross the winding.
Winding part_behind(const PlaneTable& planes, const Winding& winding, PlaneId plane);

/// The positions, without those that repeat their neighbour. Empty where less than a triangle remains.
Polygon to_polygon(const Winding& winding);

/// An exact convex polyhedron with volume, or nothing. Each vertex lists its three outward planes in an order such
/// that two vertices share an edge when one has planes (a, b) in turn and the other (b, a). Where more than three
/// faces meet, several vertices coincide. Every plane that a vertex names is a face with area.
using Cell = std::vector<Vertex>;

/// The space inside the box and behind all the sides. Empty where it has no volume.
Cell make_cell(const PlaneTable& planes, const BoxPlanes& box, std::span<const PlaneId> sides = {});

/// The part behind the plane, which must cross the cell.
Cell part_behind_crossing(const PlaneTable& planes, const Cell& cell, PlaneId plane);

/// Returns the part in front of the plane, which must cross the cell, and leaves the part behind it.
Cell split_off_front(const PlaneTable& planes, Cell& cell, PlaneId plane);

/// Keeps what is behind the plane, wherever that lies.
void clip(const PlaneTable& planes, Cell& cell, PlaneId plane);

double volume_of(const Cell& cell);

inline bool has_face(const Cell& cell, PlaneId plane) {
    // With no early way out, there is no branch to mispredict.
    int count = 0;
    for (const Vertex& vertex : cell) {
        const auto& [a, b, c] = vertex.planes;
        count += static_cast<int>(a == plane) + static_cast<int>(b == plane) + static_cast<int>(c == plane);
    }
    return count > 0;
}

/// The planes of the cell's faces, in ascending order.
std::vector<PlaneId> faces_of(const Cell& cell);

/// Empty where the cell has no such face.
Winding face_of(const Cell& cell, PlaneId plane);

}  // namespace bspc
