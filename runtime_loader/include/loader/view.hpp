#pragma once

#include <limits>

#include "formats/bmap.hpp"

namespace loader {

/// A perspective camera.
struct View {
    bmap::Point eye{};
    /// The three axes are of unit length, and perpendicular to each other.
    bmap::Point forward{1, 0, 0};
    bmap::Point right{0, -1, 0};
    bmap::Point up{0, 0, 1};
    /// Half the picture's size, one unit in front of the eye.
    double half_width = 1;
    double half_height = 1;
    /// How far the view reaches, measured along `forward`.
    double far_distance = std::numeric_limits<double>::infinity();

    /// Angles are in degrees. Yaw is counter-clockwise from +x, and a positive pitch looks down. The aspect is the
    /// picture's width over its height.
    static View looking(const bmap::Point& eye, double yaw, double pitch, double vertical_field, double aspect);
};

}  // namespace loader
