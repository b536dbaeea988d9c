#pragma once

#include "geometry/vector.hpp"

namespace bspc {

/// Between the world, seen from above, and pixels.
struct OverviewFrame {
    /// In pixels.
    static constexpr double kLeastSide = 200;

    Vec2 centre;
    double scale;
    Eigen::Vector2i size;

    OverviewFrame(const Box& box, double longer_side, double margin)
        : centre(box.center().head<2>()),
          scale(longer_side / std::max(box.sizes().head<2>().maxCoeff(), 1.0)),
          size((box.sizes().head<2>().array() * scale + 2 * margin).max(kLeastSide).cast<int>()) {}

    [[nodiscard]] Vec2 pixel(const Vec3& point) const {
        return Vec2(point.x() - centre.x(), centre.y() - point.y()) * scale + size.cast<double>() / 2;
    }
    [[nodiscard]] Vec2 point(int x, int y) const {
        return centre + Vec2(x + 0.5 - size.x() / 2.0, size.y() / 2.0 - y - 0.5) / scale;
    }
};

}  // namespace bspc
