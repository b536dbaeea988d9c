#pragma once

// The arithmetic of the faces that Quake's editors write.

#include <array>

#include "formats/map.hpp"

namespace formats {

using Point = std::array<double, 3>;

/// The points run clockwise, seen from the front. All zeros if they lie on a line.
std::array<double, 4> plane_through(const std::array<Point, 3>& points);

/// A Valve 220 face: each axis with its shift, and the size of a texel along each.
TexelAxes scaled_axes(TexelAxes axes, const std::array<double, 2>& scale);

/// A face that QuArK has marked, whose points are the texture's origin, and 128 texels along s and against t.
/// All zeros if they lie on a line.
TexelAxes quark_axes(const Point& origin, const Point& along_s, const Point& against_t);

void move_origin(MapBrush& brush, const Point& step);

}  // namespace formats
