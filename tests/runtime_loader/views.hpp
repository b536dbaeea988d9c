#pragma once

#include "geometry/vector.hpp"
#include "loader/view.hpp"

namespace loader {

inline View looking(const bmap::Point& eye, double yaw, double pitch = 0) {
    return View::looking(eye, yaw, pitch, 60, 16.0 / 9);
}

inline bool is_in_picture(const View& view, const bspc::Vec3& point) {
    using bspc::to_vector;
    const bspc::Vec3 offset = point - to_vector(view.eye);
    const double depth = offset.dot(to_vector(view.forward));
    return std::abs(offset.dot(to_vector(view.right))) < view.half_width * depth &&
           std::abs(offset.dot(to_vector(view.up))) < view.half_height * depth;
}

}  // namespace loader
