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

/// A classic face, whose texture is projected along the world axis nearest to its normal.
TexelAxes classic_axes(const std::array<double, 4>& plane, const std::array<double, 2>& shift, double degrees,
                       const std::array<double, 2>& scale);

void move_origin(MapBrush& brush, const Point& step);

}  // namespace formats
