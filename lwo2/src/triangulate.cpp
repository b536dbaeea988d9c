// Ear clipping. Only the neighbours of a clipped ear are looked at again, so the time is at worst quadratic.

#include <algorithm>

#include "lwo2/geometry.hpp"
#include "vector.hpp"

namespace lwo2 {
namespace {

using Flat = std::array<double, 2>;
using Triangle = std::array<std::uint32_t, 3>;

/// Positive for a left turn.
double turn(const Flat& a, const Flat& b, const Flat& c) {
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

/// What is left of the outline, seen along the axis that shows most of it and from the side where it turns left.
class Ring {
public:
    explicit Ring(std::span<const Point> outline) {
        const Vector normal = area_vector(outline);
        const auto axis = std::ranges::max_element(normal, {}, [](double v) { return std::abs(v); }) - normal.begin();
        const double mirror = normal[axis] < 0 ? -1 : 1;
        const auto count = static_cast<std::uint32_t>(outline.size());
        for (std::uint32_t i = 0; i < count; ++i) {
            const Flat position{outline[i][(axis + 1) % 3] * mirror, outline[i][(axis + 2) % 3]};
            corners_.push_back({position, (i + count - 1) % count, (i + 1) % count});
        }
        for (std::uint32_t i = 0; i < count; ++i) {
            if (turn_at(i) <= 0) {
                dents_.push_back(i);
            }
        }
        for (std::uint32_t i = 0; i < count; ++i) {
            corners_[i].rank = rank(i);
        }
    }

    Triangle clip() {
        std::uint32_t best = start_;
        for (std::uint32_t i = corners_[start_].next; corners_[best].rank != Rank::ear && i != start_;
             i = corners_[i].next) {
            best = corners_[i].rank < corners_[best].rank ? i : best;
        }
        const std::uint32_t before = corners_[best].previous;
        const std::uint32_t after = corners_[best].next;
        corners_[before].next = after;
        corners_[after].previous = before;
        std::erase_if(dents_, [&](std::uint32_t i) { return i == best || i == before || i == after; });
        for (const std::uint32_t i : {before, after}) {
            if (turn_at(i) <= 0) {
                dents_.push_back(i);
            }
        }
        corners_[before].rank = rank(before);
        corners_[after].rank = rank(after);
        start_ = after;
        return {before, best, after};
    }

private:
    /// Best first. The others are clipped only when there is no ear, as in an outline that crosses itself.
    enum class Rank : std::uint8_t { ear, straight, blocked, reflex };

    struct Corner {
        Flat position;
        std::uint32_t previous;
        std::uint32_t next;
        Rank rank = Rank::reflex;
    };

    [[nodiscard]] std::array<Flat, 3> triangle_at(std::uint32_t i) const {
        return {corners_[corners_[i].previous].position, corners_[i].position, corners_[corners_[i].next].position};
    }

    [[nodiscard]] double turn_at(std::uint32_t i) const {
        const auto [a, b, c] = triangle_at(i);
        return turn(a, b, c);
    }

    [[nodiscard]] Rank rank(std::uint32_t i) const {
        const auto [a, b, c] = triangle_at(i);
        if (a == b || b == c || a == c) {
            return Rank::ear;
        }
        if (const double bend = turn(a, b, c); bend <= 0) {
            return bend == 0 ? Rank::straight : Rank::reflex;
        }
        for (const std::uint32_t dent : dents_) {
            // The ends of a bridge to a hole are in the outline twice.
            const Flat& p = corners_[dent].position;
            if (p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0) {
                return Rank::blocked;
            }
        }
        return Rank::ear;
    }

    std::vector<Corner> corners_;
    std::vector<std::uint32_t> dents_;  ///< The corners that do not turn left. Only these can lie in an ear.
    std::uint32_t start_ = 1;           ///< So that a convex outline becomes a fan about its first point.
};

}  // namespace

std::vector<Triangle> triangulate(std::span<const Point> outline) {
    if (outline.size() <= 3) {
        return std::vector<Triangle>(outline.size() / 3, {0, 1, 2});
    }
    Ring ring(outline);
    std::vector<Triangle> triangles(outline.size() - 2);
    std::ranges::generate(triangles, [&] { return ring.clip(); });
    return triangles;
}

}  // namespace lwo2
