#pragma once

// The rough test that the trees share: a moving box against a still one, in floats. It may say that they meet when they
// do not, but never the reverse.

#include <algorithm>
#include <array>
#include <cmath>

#include "vectors.hpp"

namespace loader {

/// Of a coordinate: several times what floats lose on the way from it to a time.
inline constexpr double kFloatSlack = 1e-6;

/// Never infinite or NaN, whatever a file or a game gives.
inline float to_bounded_float(double value) {
    constexpr double kLargest = 1e30;
    return static_cast<float>(value > -kLargest ? std::min(value, kLargest) : -kLargest);
}

/// The least x, y and z, and then the greatest.
struct FloatBox {
    std::array<float, 6> limits{};

    static FloatBox around(const Bounds& bounds) {
        FloatBox box;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            box.limits[axis] = to_bounded_float(bounds.low[axis] - std::abs(bounds.low[axis]) * kFloatSlack);
            box.limits[axis + 3] = to_bounded_float(bounds.high[axis] + std::abs(bounds.high[axis]) * kFloatSlack);
        }
        return box;
    }

    [[nodiscard]] FloatBox with(const FloatBox& other) const {
        FloatBox both;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            both.limits[axis] = std::min(limits[axis], other.limits[axis]);
            both.limits[axis + 3] = std::max(limits[axis + 3], other.limits[axis + 3]);
        }
        return both;
    }

    [[nodiscard]] float middle(std::size_t axis) const { return (limits[axis] + limits[axis + 3]) / 2; }

    /// Half its surface, to which the chance of meeting it is proportional.
    [[nodiscard]] double area() const {
        const double x = limits[3] - limits[0];
        const double y = limits[4] - limits[1];
        const double z = limits[5] - limits[2];
        return x * y + y * z + z * x;
    }
};

struct Slabs {
    Slabs(const Point& start, const Point& delta, const Point& half_size) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const std::size_t backward = 3 * static_cast<std::size_t>(std::signbit(delta[axis]));
            const double reach =
                half_size[axis] + (std::abs(start[axis]) + std::abs(delta[axis]) + half_size[axis]) * kFloatSlack;
            leading[axis] = to_bounded_float(start[axis] + std::copysign(reach, delta[axis]));
            trailing[axis] = to_bounded_float(start[axis] - std::copysign(reach, delta[axis]));
            slowness[axis] = to_bounded_float(1 / delta[axis]);
            first[axis] = axis + backward;
            last[axis] = axis + 3 - backward;
        }
    }

    /// The faces of the moving box, at the start.
    std::array<float, 3> leading{};
    std::array<float, 3> trailing{};
    std::array<float, 3> slowness{};
    /// Which of a FloatBox's limits it comes to first, and last.
    std::array<std::size_t, 3> first{};
    std::array<std::size_t, 3> last{};

    /// Whether it meets the box at a time from 0 to `limit`.
    [[nodiscard]] bool meets(const FloatBox& box, double limit) const {
        float enter = 0;
        auto leave = static_cast<float>(limit);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            enter = std::max(enter, (box.limits[first[axis]] - leading[axis]) * slowness[axis]);
            leave = std::min(leave, (box.limits[last[axis]] - trailing[axis]) * slowness[axis]);
        }
        return enter <= leave;
    }
};

}  // namespace loader
