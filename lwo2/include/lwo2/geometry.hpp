#pragma once

// What it takes to draw a layer. The results that are "for each corner" run parallel to Layer::corners.

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "lwo2/object.hpp"

namespace lwo2 {

/// For each corner, a unit normal: the mean of those of the faces that share its point and smoothing group, and lie
/// within its surface's smoothing angle of its own. It is zero for a polygon with no area. Where more than 1,024 faces
/// share a point, each keeps its own.
std::vector<Point> corner_normals(const Object& object, const Layer& layer);

/// For each corner, its values in the maps of one type, or an empty span if none covers it. The spans point into the
/// layer. A value for one polygon beats a value for the point, and otherwise the last map wins.
std::vector<std::span<const float>> corner_values(const Layer& layer, std::string_view type);

/// Cuts an outline of n points into n - 2 triangles of indices into it, which turn the way that it does. It may be
/// concave, bent, or run along a bridge to a hole and back. One that crosses itself gets triangles that overlap.
std::vector<std::array<std::uint32_t, 3>> triangulate(std::span<const Point> outline);

}  // namespace lwo2
