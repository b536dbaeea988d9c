#pragma once

// The little algebra that the loader needs, so that a game need not have Eigen.

#include <algorithm>
#include <cmath>
#include <limits>

#include "formats/bmap.hpp"

namespace loader {

using bmap::Point;

inline double dot(const Point& a, const Point& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/// a + scale b
inline Point along(const Point& a, const Point& b, double scale = 1) {
    return {a[0] + scale * b[0], a[1] + scale * b[1], a[2] + scale * b[2]};
}

inline Point difference(const Point& a, const Point& b) {
    return along(a, b, -1);
}

inline Point times(const Point& a, double scale) {
    return {a[0] * scale, a[1] * scale, a[2] * scale};
}

inline Point cross(const Point& a, const Point& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

inline double length(const Point& a) {
    return std::sqrt(dot(a, a));
}

inline Point absolute(const Point& a) {
    return {std::abs(a[0]), std::abs(a[1]), std::abs(a[2])};
}

inline Point normal_of(const bmap::Plane& plane) {
    return {plane[0], plane[1], plane[2]};
}

inline Point to_point(const bmap::Vector& vector) {
    return {vector[0], vector[1], vector[2]};
}

inline double distance(const bmap::Plane& plane, const Point& point) {
    return plane[0] * point[0] + plane[1] * point[1] + plane[2] * point[2] + plane[3];
}

/// It starts empty.
struct Bounds {
    static constexpr double kFar = std::numeric_limits<double>::infinity();

    Point low{kFar, kFar, kFar};
    Point high{-kFar, -kFar, -kFar};

    void extend(const Point& point) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], point[axis]);
            high[axis] = std::max(high[axis], point[axis]);
        }
    }
};

}  // namespace loader
