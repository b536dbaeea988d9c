#pragma once

// From the world's doubles to floats that are measured from the eye, and so are precise anywhere.

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/bmap.hpp"

namespace renderer {

using Floats4 = std::array<float, 4>;

template <class A, class B>
double dot(const A& a, const B& b) {
    return double{a[0]} * b[0] + double{a[1]} * b[1] + double{a[2]} * b[2];
}

inline bmap::Point cross(const bmap::Point& a, const bmap::Point& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

inline double length(const bmap::Point& a) {
    return std::sqrt(dot(a, a));
}

/// a + scale b, for points or planes.
template <std::size_t size>
std::array<double, size> along(std::array<double, size> a, const std::array<double, size>& b, double scale) {
    std::ranges::transform(a, b, a.begin(), [&](double start, double step) { return start + scale * step; });
    return a;
}

inline bmap::Vector to_floats(const bmap::Point& point, double scale = 1) {
    const auto part = [&](std::size_t i) { return static_cast<float>(point[i] * scale); };
    return {part(0), part(1), part(2)};
}

inline bmap::Point difference(const bmap::Point& a, const bmap::Point& b) {
    return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

inline bmap::Vector from_eye(const bmap::Point& point, const bmap::Point& eye) {
    return to_floats(difference(point, eye));
}

inline Floats4 from_eye(const bmap::Plane& plane, const bmap::Point& eye) {
    const auto [a, b, c] = to_floats({plane[0], plane[1], plane[2]});
    return {a, b, c, static_cast<float>(dot(plane, eye) + plane[3])};
}

/// The columns of the matrix that gives each plane's value at a point that is measured from the eye.
inline std::array<float, 16> to_matrix(const std::array<bmap::Plane, 4>& planes, const bmap::Point& eye) {
    std::array<float, 16> columns{};
    for (std::size_t index = 0; index < columns.size(); ++index) {
        columns[index] = from_eye(planes[index % 4], eye)[index / 4];
    }
    return columns;
}

}  // namespace renderer
