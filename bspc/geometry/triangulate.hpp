#pragma once

#include <span>
#include <vector>

#include "geometry/delaunay.hpp"

namespace bspc {

/// Fills an outline, holes and all, with well-shaped triangles that are counter-clockwise about `normal`. It uses every
/// point of the outline and no other. Where edges cross, the one that needs to move least bends round the other's end.
std::vector<Triangle> triangulate(Outline outline, std::span<const Vec3> points, const Vec3& normal);

}  // namespace bspc
