#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <span>

#include "lwo2/object.hpp"

namespace lwo2 {

/// In doubles, so that no product of floats overflows.
using Vector = std::array<double, 3>;

inline double dot(const Vector& a, const Vector& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/// Zero stays zero.
inline Vector unit(const Vector& v) {
    const double length = std::sqrt(dot(v, v));
    return length > 0 ? Vector{v[0] / length, v[1] / length, v[2] / length} : Vector{};
}

/// Points to the front, and is twice as long as the area is large. It is right for concave outlines too.
inline Vector area_vector(std::span<const Point> outline) {
    const auto edge = [&](std::size_t i, std::size_t axis) {
        return static_cast<double>(outline[i][axis % 3]) - outline[0][axis % 3];
    };
    Vector sum{};
    for (std::size_t i = 2; i < outline.size(); ++i) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            sum[axis] += edge(i - 1, axis + 1) * edge(i, axis + 2) - edge(i - 1, axis + 2) * edge(i, axis + 1);
        }
    }
    return sum;
}

}  // namespace lwo2
