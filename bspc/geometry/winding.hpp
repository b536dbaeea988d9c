#pragma once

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

}  // namespace bspc
