#pragma once

// From the compiler's doubles to a compiled map's floats. Its reader refuses numbers that are not finite.

#include <algorithm>
#include <cmath>
#include <limits>

#include "geometry/vector.hpp"

namespace bspc {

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
