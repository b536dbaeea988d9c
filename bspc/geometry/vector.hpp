#pragma once

#include <Eigen/Core>
#include <Eigen/Geometry>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <limits>
#include <tuple>

namespace bspc {

using Vec2 = Eigen::Vector2d;
using Vec3 = Eigen::Vector3d;
using Box = Eigen::AlignedBox3d;

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

inline Vec3 to_vector(const std::array<double, 3>& point) {
    return {point[0], point[1], point[2]};
}

inline std::array<double, 3> to_array(const Vec3& point) {
    return {point.x(), point.y(), point.z()};
}

/// A total order on points, for results that must not depend on the order of the input.
inline bool comes_before(const Vec3& a, const Vec3& b) {
    return std::tie(a.x(), a.y(), a.z()) < std::tie(b.x(), b.y(), b.z());
}

/// The bounds of the items, each of which `position` turns into a point or a box.
template <class Items, class Position = std::identity>
Box bounds_of_all(const Items& items, Position position = {}) {
    Box box;
    for (const auto& item : items) {
        box.extend(std::invoke(position, item));
    }
    // A copy, since a box that is built in the caller's memory cannot be kept in registers.
    return {box.min(), box.max()};
}

inline Box padded(const Box& box, double margin) {
    return {box.min() - Vec3::Constant(margin), box.max() + Vec3::Constant(margin)};
}

inline Vec3 nearest_on_segment(const Vec3& point, const Vec3& from, const Vec3& to) {
    const Vec3 edge = to - from;
    const double along = (point - from).dot(edge);
    if (along <= 0) {
        return from;
    }
    const double length_squared = edge.squaredNorm();
    return along >= length_squared ? to : Vec3(from + edge * (along / length_squared));
}

inline double squared_distance_to_segment(const Vec3& point, const Vec3& from, const Vec3& to) {
    return (point - nearest_on_segment(point, from, to)).squaredNorm();
}

// From the compiler's doubles to a compiled map's floats. Its reader refuses numbers that are not finite.

inline float to_finite_float(double value) {
    constexpr double kLargest = std::numeric_limits<float>::max();
    return std::isnan(value) ? 0 : static_cast<float>(std::clamp(value, -kLargest, kLargest));
}

/// None is a negative zero.
template <int N>
std::array<float, N> to_floats(const Eigen::Matrix<double, N, 1>& vector) {
    std::array<float, N> floats{};
    for (int i = 0; i < N; ++i) {
        floats[i] = to_finite_float(vector[i] + 0.0);
    }
    return floats;
}

inline Vec3 from_floats(const std::array<float, 3>& floats) {
    return {floats[0], floats[1], floats[2]};
}

}  // namespace bspc
