#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "loader/view.hpp"
#include "vectors.hpp"

namespace loader {

/// A part of the picture, measured along the view's `right` and `up`, one unit before the eye. It starts empty.
struct Rectangle {
    static constexpr double kInfinity = std::numeric_limits<double>::infinity();

    std::array<double, 2> low{kInfinity, kInfinity};
    std::array<double, 2> high{-kInfinity, -kInfinity};

    static Rectangle whole(const View& view) {
        return {{-view.half_width, -view.half_height}, {view.half_width, view.half_height}};
    }

    [[nodiscard]] bool is_empty() const { return low[0] > high[0] || low[1] > high[1]; }

    [[nodiscard]] Rectangle within(const Rectangle& other) const {
        return {{std::max(low[0], other.low[0]), std::max(low[1], other.low[1])},
                {std::min(high[0], other.high[0]), std::min(high[1], other.high[1])}};
    }

    /// Returns whether it grew.
    bool extend(const Rectangle& other) {
        bool grew = false;
        for (std::size_t i = 0; i < 2; ++i) {
            grew = grew || other.low[i] < low[i] || other.high[i] > high[i];
            low[i] = std::min(low[i], other.low[i]);
            high[i] = std::max(high[i], other.high[i]);
        }
        return grew;
    }
};

/// The space that shows in a part of the picture.
class Frustum {
public:
    /// One that holds everything.
    Frustum() = default;

    Frustum(const View& view, const Rectangle& part)
        : eye_(view.eye),
          forward_(view.forward),
          far_distance_(view.far_distance),
          inward_{along(view.right, view.forward, -part.low[0]), along(view.up, view.forward, -part.low[1]),
                  difference(along({}, view.forward, part.high[0]), view.right),
                  difference(along({}, view.forward, part.high[1]), view.up), view.forward} {
        for (Point& normal : inward_) {
            normal = along({}, normal, 1 / std::sqrt(dot(normal, normal)));
        }
    }

    /// False only if none of the sphere, whose centre is measured from the eye, is inside.
    [[nodiscard]] bool may_hold_sphere(const Point& centre, double radius) const {
        return std::ranges::all_of(inward_, [&](const Point& n) { return dot(n, centre) + radius >= 0; }) &&
               dot(forward_, centre) - radius <= far_distance_;
    }

    /// False only if none of the box is inside.
    [[nodiscard]] bool may_hold(const Point& low, const Point& high) const {
        const Point half = along({}, difference(high, low), 0.5);
        const Point centre = difference(along(low, half), eye_);
        const auto reach = [&](const Point& n) { return dot({std::abs(n[0]), std::abs(n[1]), std::abs(n[2])}, half); };
        return dot(forward_, centre) - reach(forward_) <= far_distance_ &&
               std::ranges::all_of(inward_, [&](const Point& n) { return dot(n, centre) + reach(n) >= 0; });
    }

private:
    Point eye_{};
    Point forward_{};
    double far_distance_ = 0;
    /// The unit normals of planes through the eye.
    std::array<Point, 5> inward_{};
};

}  // namespace loader
