#include "loader/view.hpp"

#include <cmath>
#include <numbers>

#include "decl/maths.hpp"

namespace loader {

View View::looking(const bmap::Point& eye, double yaw, double pitch, double vertical_field, double aspect) {
    constexpr double kRadians = std::numbers::pi / 180;
    const double sin_yaw = maths::sin(yaw * kRadians);
    const double cos_yaw = maths::cos(yaw * kRadians);
    const double sin_pitch = maths::sin(pitch * kRadians);
    const double cos_pitch = maths::cos(pitch * kRadians);
    const double half_height = maths::tan(vertical_field * kRadians / 2);
    return {.eye = eye,
            .forward = {cos_pitch * cos_yaw, cos_pitch * sin_yaw, -sin_pitch},
            .right = {sin_yaw, -cos_yaw, 0},
            .up = {sin_pitch * cos_yaw, sin_pitch * sin_yaw, cos_pitch},
            .half_width = half_height * aspect,
            .half_height = half_height};
}

}  // namespace loader
