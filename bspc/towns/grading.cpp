// Grading takes two steps. The first bounds the rise between neighbouring points, over any distance, by the mean of
// the two Lipschitz envelopes (McShane and Whitney, 1934), which cuts as deep as it fills. That leaves a few triangles
// too steep, at bends and junctions, and the second step mends those by successive projections (Bregman, 1965).

#include "towns/grading.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <queue>

#include "base/disjoint_sets.hpp"

namespace bspc::towns {
namespace {

// Shares of the gradient.

/// Between neighbours. A slope that runs between two of their eight directions is up to 8% steeper.
constexpr double kNeighboursShare = 0.9;
/// A triangle that is steeper than the first is eased to the second. The first leaves room for rounding to floats.
constexpr double kAllowedShare = 0.995;
constexpr double kEasedShare = 0.97;

constexpr int kSmoothingPasses = 3;
/// How often each cell may be eased. Only fixed heights that cannot be joined use that up.
constexpr int kMostEasings = 2000;

class Grader {
public:
    Grader(RoadBed& bed, Vec2 cell_size, double gradient)
        : points_(bed.points), cells_(bed.cells), cell_size_(std::move(cell_size)), gradient_(gradient) {}

    /// Each point takes the mean of the middles of its cells, if it has all four. That keeps a plane as it is.
    void smooth() {
        for (int pass = 0; pass < kSmoothingPasses; ++pass) {
            const std::vector<double> before = signed_heights(1, false);
            for (RoadBed::Point& point : points_) {
                if (!point.is_fixed && std::ranges::count(point.cells, kNoIndex) == 0) {
                    point.height = sum_of(point.cells, 0.0, [&](std::uint32_t cell) {
                        return sum_of(cells_[cell], 0.0, [&](std::uint32_t corner) { return before[corner]; }) / 16;
                    });
                }
            }
        }
    }

    void bound_neighbours() {
        const std::vector<double> cut = envelope(signed_heights(1, false));
        const std::vector<double> filled = envelope(signed_heights(-1, false));
        const std::vector<double> ceiling = envelope(signed_heights(1, true));
        const std::vector<double> floor = envelope(signed_heights(-1, true));
        for (std::size_t i = 0; i < points_.size(); ++i) {
            if (!points_[i].is_fixed) {
                points_[i].height = -floor[i] <= ceiling[i]
                                        ? std::clamp((cut[i] - filled[i]) / 2, -floor[i], ceiling[i])
                                        : (ceiling[i] - floor[i]) / 2;
            }
        }
    }

    void ease_triangles() {
        std::deque<std::uint32_t> pending(cells_.size());
        std::iota(pending.begin(), pending.end(), 0U);
        std::vector<bool> is_pending(cells_.size(), true);
        std::vector<int> easings(cells_.size());
        for (; !pending.empty(); pending.pop_front()) {
            const std::uint32_t cell = pending.front();
            is_pending[cell] = false;
            if (easings[cell] == kMostEasings || !ease_cell(cell)) {
                continue;
            }
            ++easings[cell];
            for (const std::uint32_t corner : cells_[cell]) {
                for (const std::uint32_t other : points_[corner].cells) {
                    if (other != kNoIndex && !is_pending[other]) {
                        is_pending[other] = true;
                        pending.push_back(other);
                    }
                }
            }
        }
    }

    [[nodiscard]] std::vector<SteepPlace> steep_places() const {
        DisjointSets parts(points_.size());
        for (const auto& corners : cells_) {
            std::ranges::for_each(corners, [&](std::uint32_t corner) { parts.join(corners[0], corner); });
        }
        std::map<std::uint32_t, SteepPlace> steepest;
        for (std::uint32_t cell = 0; cell < cells_.size(); ++cell) {
            for (std::size_t corner = 0; corner < 4; ++corner) {
                if (const double rise = rise_at(cell, corner).norm(); rise > gradient_) {
                    SteepPlace& worst = steepest[parts.find(cells_[cell][0])];
                    worst = rise > worst.rise ? SteepPlace{points_[cells_[cell][corner]].offset, rise} : worst;
                }
            }
        }
        std::vector<SteepPlace> places(steepest.size());
        std::ranges::copy(std::views::values(steepest), places.begin());
        return places;
    }

private:
    /// With `only_fixed`, the other points are infinitely high.
    [[nodiscard]] std::vector<double> signed_heights(double sign, bool only_fixed) const {
        std::vector<double> heights(points_.size());
        std::ranges::transform(points_, heights.begin(), [&](const RoadBed::Point& point) {
            return only_fixed && !point.is_fixed ? kInfinity : sign * point.height;
        });
        return heights;
    }

    /// The highest heights that are nowhere above these, and never too far from their neighbours'.
    [[nodiscard]] std::vector<double> envelope(std::vector<double> heights) const {
        const double slope = kNeighboursShare * gradient_;
        // By which bits of their numbers two corners differ.
        const std::array rises{0.0, slope * cell_size_.x(), slope * cell_size_.y(), slope * cell_size_.norm()};
        using Entry = std::pair<double, std::uint32_t>;
        std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
        const auto lower_neighbours = [&](std::uint32_t point) {
            for (std::size_t pair = 0; pair < 16; ++pair) {
                const std::size_t own = pair / 4;
                const std::size_t other = pair % 4;
                const std::uint32_t cell = points_[point].cells[own];
                if (const double most = heights[point] + rises[own ^ other];
                    cell != kNoIndex && most < heights[cells_[cell][other]]) {
                    heights[cells_[cell][other]] = most;
                    queue.emplace(most, cells_[cell][other]);
                }
            }
        };
        for (std::uint32_t point = 0; point < heights.size(); ++point) {
            queue.emplace(heights[point], point);
        }
        while (!queue.empty()) {
            const auto [height, point] = queue.top();
            queue.pop();
            if (height == heights[point]) {
                lower_neighbours(point);
            }
        }
        return heights;
    }

    /// Of the triangle that has its right angle at that corner, along its two short sides.
    [[nodiscard]] Vec2 rise_at(std::uint32_t cell, std::size_t corner) const {
        const auto height = [&](std::size_t which) { return points_[cells_[cell][which]].height; };
        return Vec2(height(corner ^ 1U) - height(corner), height(corner ^ 2U) - height(corner))
            .cwiseQuotient(cell_size_);
    }

    /// Returns whether a height changed.
    bool ease_cell(std::uint32_t cell) {
        // A point that has less say in a triangle's slope than this would have to move too far.
        constexpr double kLeastLeverage = 1e-3;
        bool has_changed = false;
        for (std::size_t corner = 0; corner < 4; ++corner) {
            const Vec2 rise = rise_at(cell, corner);
            if (rise.norm() <= kAllowedShare * gradient_) {
                continue;
            }
            // How fast the slope grows with each of the three heights.
            const Vec2 sides = rise.normalized().cwiseQuotient(cell_size_);
            std::array pulls{-sides.sum(), sides.x(), sides.y()};
            for (std::size_t i = 0; i < pulls.size(); ++i) {
                pulls[i] = points_[cells_[cell][corner ^ i]].is_fixed ? 0 : pulls[i];
            }
            const double leverage = sum_of(pulls, 0.0, [](double pull) { return pull * pull; });
            if (leverage > kLeastLeverage * sides.squaredNorm()) {
                const double step =
                    (rise.norm() - kEasedShare * gradient_) / std::max(leverage, sides.squaredNorm() / 4);
                for (std::size_t i = 0; i < pulls.size(); ++i) {
                    points_[cells_[cell][corner ^ i]].height -= step * pulls[i];
                }
                has_changed = true;
            }
        }
        return has_changed;
    }

    std::vector<RoadBed::Point>& points_;
    const std::vector<std::array<std::uint32_t, 4>>& cells_;
    Vec2 cell_size_;
    double gradient_;
};

}  // namespace

std::vector<SteepPlace> grade(RoadBed& bed, const Vec2& cell_size, double gradient) {
    Grader grader(bed, cell_size, gradient);
    grader.bound_neighbours();
    grader.smooth();
    return ease(bed, cell_size, gradient);
}

std::vector<SteepPlace> ease(RoadBed& bed, const Vec2& cell_size, double gradient) {
    Grader grader(bed, cell_size, gradient);
    grader.ease_triangles();
    return grader.steep_places();
}

}  // namespace bspc::towns
