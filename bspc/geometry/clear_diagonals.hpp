#pragma once

#include <span>
#include <vector>

#include "geometry/delaunay.hpp"
#include "geometry/point_index.hpp"

namespace bspc {

/// Leaves no indexed point within `radius` of an edge that two of the triangles share, as where a column stands on a
/// floor's diagonal. The edge is flipped if the other diagonal is clear, and else split at the point. The triangles are
/// counter-clockwise about `normal`, and stay so: a point that would fold one over is left. Their outline does not
/// change.
void clear_diagonals(std::vector<Triangle>& triangles, std::span<const Vec3> points, const PointIndex& index,
                     double radius, const Vec3& normal);

}  // namespace bspc
