#pragma once

// The little algebra that the loader needs, so that a game need not have Eigen.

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

inline Point to_point(const bmap::Vector& vector) {
    return {vector[0], vector[1], vector[2]};
}

inline double distance(const bmap::Plane& plane, const Point& point) {
    return plane[0] * point[0] + plane[1] * point[1] + plane[2] * point[2] + plane[3];
}

}  // namespace loader
