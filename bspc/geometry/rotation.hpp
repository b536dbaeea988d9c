#pragma once

#include "decl/maths.hpp"
#include "geometry/vector.hpp"

namespace bspc {

/// Rodrigues' rotation about a unit axis. Eigen's AngleAxis, Rotation2D and slerp() call the C library's sine.
inline Eigen::Matrix3d rotation_about(const Vec3& axis, double radians) {
    const double cosine = maths::cos(radians);
    const Vec3 turn = axis * maths::sin(radians);
    Eigen::Matrix3d across;
    across << cosine, -turn.z(), turn.y(), turn.z(), cosine, -turn.x(), -turn.y(), turn.x(), cosine;
    return across + (1 - cosine) * axis * axis.transpose();
}

}  // namespace bspc
