#pragma once

// The geometry needed to draw a layer. The results that are "for each corner" run parallel to Layer::corners.

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "lwo2/object.hpp"

namespace lwo2 {

/// For each corner, a unit normal: the mean of the normals of the faces that share the corner's point and smoothing
/// group, and lie within the surface's smoothing angle of the corner's face. The normal is zero for a polygon with no
/// area. Where more than 1,024 faces share a point, each face keeps its own normal.
std::vector<Point> corner_normals(const Object& object, const Layer& layer);

/// For each corner, its values in the maps of one type, or an empty span if no map covers it. The spans point into the
/// layer. A value for one polygon beats a value for the point, and otherwise the last map wins.
std::vector<std::span<const float>> corner_values(const Layer& layer, std::string_view type);

/// Cuts an outline of n points into n - 2 triangles, given as indices into the outline and wound the same way. The
/// outline may be concave, be non-planar, or run along a bridge to a hole and back. An outline that crosses itself gets
/// triangles that overlap.
std::vector<std::array<std::uint32_t, 3>> triangulate(std::span<const Point> outline);

}  // namespace lwo2
