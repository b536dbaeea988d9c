#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "decl/maths.hpp"
#include "formats/bmap.hpp"

namespace navigation {

/// Thins a trail of points as they come, to those where it turns or its slope changes. It keeps the range of slopes
/// that pass near every point since the last one kept, as the fan algorithm for compressing signals does.
class Waypoints {
public:
    /// No point that is left out is further than `tolerance` above or below the line.
    Waypoints(std::vector<bmap::Point>& kept, double tolerance) : kept_(kept), tolerance_(tolerance) { kept.clear(); }

    void add(const bmap::Point& point) {
        if (!kept_.empty() && run(kept_.back(), point) < kLeastTurn) {
            return;
        }
        if (kept_.size() >= 2 && continues_to(point)) {
            kept_.back() = point;
        } else {
            kept_.push_back(point);
            least_slope_ = std::numeric_limits<double>::lowest();
            greatest_slope_ = std::numeric_limits<double>::max();
        }
        if (kept_.size() >= 2) {
            const bmap::Point& anchor = kept_.end()[-2];
            const double length = run(anchor, point);
            least_slope_ = std::max(least_slope_, (point[2] - tolerance_ - anchor[2]) / length);
            greatest_slope_ = std::min(greatest_slope_, (point[2] + tolerance_ - anchor[2]) / length);
        }
    }

private:
    /// In units: above the rounding of Detour's floats across a large mesh, and well below a cell.
    static constexpr double kLeastTurn = 1.0 / 32;

    static double run(const bmap::Point& from, const bmap::Point& to) {
        return maths::hypot(to[0] - from[0], to[1] - from[1]);
    }

    /// Whether the last point lies on the way from the one before it to this one.
    [[nodiscard]] bool continues_to(const bmap::Point& point) const {
        const bmap::Point& anchor = kept_.end()[-2];
        const bmap::Point& last = kept_.back();
        const double length = run(anchor, point);
        const double area =
            (last[0] - anchor[0]) * (point[1] - anchor[1]) - (last[1] - anchor[1]) * (point[0] - anchor[0]);
        const double rise = point[2] - anchor[2];
        return length > run(anchor, last) && std::abs(area) <= kLeastTurn * length && rise >= least_slope_ * length &&
               rise <= greatest_slope_ * length;
    }

    std::vector<bmap::Point>& kept_;
    double tolerance_;
    double least_slope_ = 0;
    double greatest_slope_ = 0;
};

}  // namespace navigation
