#include "geometry/triangulate.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>

#include "base/scratch.hpp"

namespace bspc {
namespace {

__extension__ using Int128 = __int128;

/// Half-edge h belongs to triangle h / 3, which lies on its left.
using HalfEdge = std::uint32_t;

HalfEdge next(HalfEdge edge) {
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

HalfEdge previous(HalfEdge edge) {
    return edge % 3 == 0 ? edge + 2 : edge - 1;
}

class Triangulation {
public:
    DelaunayResult run(std::span<const GridPoint> points, const Outline& outline) {
        insert_all(points);
        index_constraints(outline);
        for (std::size_t i = 0; i < constraints_.size(); ++i) {
            if (const auto obstacle = recover(constraints_[i])) {
                return {.conflict = {{i, *obstacle}}};
            }
        }
        if (has_forced_flips_) {
            suspects_.resize(origin_.size());
            std::iota(suspects_.begin(), suspects_.end(), 0U);
            restore_delaunay();
        }
        return {.triangles = inside_triangles()};
    }

private:
    /// Positive where c is to the left of a -> b.
    [[nodiscard]] std::int64_t turn(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
        const GridPoint& p = points_[a];
        return (points_[b].x - p.x) * (points_[c].y - p.y) - (points_[b].y - p.y) * (points_[c].x - p.x);
    }

    [[nodiscard]] bool in_circle(const Triangle& triangle, std::uint32_t point) const {
        Int128 sum = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            const std::int64_t x = points_[triangle[i]].x - points_[point].x;
            const std::int64_t y = points_[triangle[i]].y - points_[point].y;
            sum += Int128{x * x + y * y} * turn(point, triangle[(i + 1) % 3], triangle[(i + 2) % 3]);
        }
        return sum > 0;
    }

    [[nodiscard]] std::uint32_t target(HalfEdge edge) const { return origin_[next(edge)]; }
    [[nodiscard]] std::uint32_t apex(HalfEdge edge) const { return origin_[previous(edge)]; }

    void set_triangle(HalfEdge first, const Triangle& corners, const std::array<HalfEdge, 3>& twins) {
        for (std::uint32_t i = 0; i < 3; ++i) {
            origin_[first + i] = corners[i];
            leaving_[corners[i]] = first + i;
            twin_[first + i] = twins[i];
            if (twins[i] != kNoIndex) {
                twin_[twins[i]] = first + i;
            }
        }
    }

    /// Replaces the edge by the other diagonal of its two triangles. Returns the first half-edge of each; the third of
    /// each is the new diagonal.
    std::array<HalfEdge, 2> flip(HalfEdge edge) {
        const HalfEdge other = twin_[edge];
        const Triangle one = {apex(edge), origin_[edge], apex(other)};
        const Triangle two = {apex(other), origin_[other], apex(edge)};
        const HalfEdge first = edge - edge % 3;
        const HalfEdge second = other - other % 3;
        const std::array<HalfEdge, 3> one_twins = {twin_[previous(edge)], twin_[next(other)], second + 2};
        const std::array<HalfEdge, 3> two_twins = {twin_[previous(other)], twin_[next(edge)], first + 2};
        set_triangle(first, one, one_twins);
        set_triangle(second, two, two_twins);
        return {first, second};
    }

    [[nodiscard]] bool should_flip(HalfEdge edge) const {
        const HalfEdge other = twin_[edge];
        return other != kNoIndex && in_circle({origin_[other], target(other), apex(other)}, apex(edge));
    }

    /// A half-edge of the triangle that holds the point.
    [[nodiscard]] HalfEdge locate(std::uint32_t point, HalfEdge edge) const {
        for (int passed = 0; passed < 3;) {
            const bool beyond = turn(origin_[edge], target(edge), point) < 0;
            edge = next(beyond ? twin_[edge] : edge);
            passed = beyond ? 1 : passed + 1;
        }
        return edge;
    }

    void insert(std::uint32_t point, std::uint32_t neighbour) {
        const HalfEdge found = locate(point, leaving_[neighbour]);
        const HalfEdge first = found - found % 3;
        const Triangle corners = {origin_[first], origin_[first + 1], origin_[first + 2]};
        for (const std::uint32_t corner : corners) {
            if (points_[corner] == points_[point]) {
                stand_in_[point] = corner;
                return;
            }
        }
        // A point on an edge makes a flat triangle, which the first flip removes.
        const std::array<HalfEdge, 3> outer = {twin_[first], twin_[first + 1], twin_[first + 2]};
        const auto added = static_cast<HalfEdge>(origin_.size());
        origin_.resize(added + 6);
        twin_.resize(added + 6);
        const std::array<HalfEdge, 3> fan = {first, added, added + 3};
        for (std::size_t i = 0; i < 3; ++i) {
            set_triangle(fan[i], {corners[i], corners[(i + 1) % 3], point},
                         {outer[i], fan[(i + 1) % 3] + 2, fan[(i + 2) % 3] + 1});
        }
        suspects_.assign(fan.begin(), fan.end());
        while (!suspects_.empty()) {
            const HalfEdge edge = suspects_.back();
            suspects_.pop_back();
            if (should_flip(edge)) {
                const auto [one, two] = flip(edge);
                suspects_.push_back(one + 1);
                suspects_.push_back(two);
            }
        }
    }

    /// Inserts every 2^k-th point, for falling k: scattered enough to need few flips, and each near an earlier one.
    void insert_all(std::span<const GridPoint> points) {
        count_ = static_cast<std::uint32_t>(points.size());
        points_.assign(points.begin(), points.end());
        points_.push_back({-4 * kGridLimit, -2 * kGridLimit});
        points_.push_back({4 * kGridLimit, -2 * kGridLimit});
        points_.push_back({0, 4 * kGridLimit});
        leaving_.resize(points_.size());
        stand_in_.resize(count_);
        std::iota(stand_in_.begin(), stand_in_.end(), 0U);
        origin_.resize(3);
        twin_.resize(3);
        set_triangle(0, {count_, count_ + 1, count_ + 2}, {kNoIndex, kNoIndex, kNoIndex});

        insert(0, count_);
        for (std::uint32_t stride = std::bit_ceil(count_) / 2; stride > 0; stride /= 2) {
            for (std::uint32_t point = stride; point < count_; point += 2 * stride) {
                insert(point, stand_in_[point - stride]);
            }
        }
    }

    void index_constraints(const Outline& outline) {
        first_from_.assign(points_.size(), kNoIndex);
        for (const Edge& edge : outline) {
            const std::uint32_t from = stand_in_[edge.from];
            next_from_.push_back(first_from_[from]);
            first_from_[from] = static_cast<std::uint32_t>(constraints_.size());
            constraints_.push_back({from, stand_in_[edge.to]});
        }
    }

    [[nodiscard]] std::optional<std::size_t> constraint_between(std::uint32_t a, std::uint32_t b) const {
        for (const Edge edge : {Edge{a, b}, Edge{b, a}}) {
            for (std::uint32_t i = first_from_[edge.from]; i != kNoIndex; i = next_from_[i]) {
                if (constraints_[i].to == edge.to) {
                    return i;
                }
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] int count_constraints(std::uint32_t from, std::uint32_t to) const {
        int count = 0;
        for (std::uint32_t i = first_from_[from]; i != kNoIndex; i = next_from_[i]) {
            count += constraints_[i].to == to ? 1 : 0;
        }
        return count;
    }

    /// Either half of an edge that exists. Only the three outer points have no full ring of triangles.
    [[nodiscard]] HalfEdge find_edge(Edge ends) const {
        const auto [low, high] = std::minmax(ends.from, ends.to);
        HalfEdge edge = leaving_[low];
        while (target(edge) != high) {
            edge = twin_[previous(edge)];
        }
        return edge;
    }

    /// Lists the edges that cross the wanted one, or returns a constraint that stands in its way.
    std::optional<std::size_t> find_crossings(Edge wanted) {
        const auto [from, to] = wanted;
        crossings_.clear();
        HalfEdge edge = leaving_[from];
        while (turn(from, target(edge), to) < 0 || turn(from, apex(edge), to) >= 0) {
            edge = twin_[previous(edge)];
        }
        std::uint32_t reached = target(edge);
        edge = next(edge);
        while (turn(from, to, reached) != 0) {
            if (const auto constraint = constraint_between(origin_[edge], target(edge))) {
                return constraint;
            }
            crossings_.push_back({origin_[edge], target(edge)});
            edge = twin_[edge];
            reached = apex(edge);
            edge = turn(from, to, reached) > 0 ? next(edge) : previous(edge);
        }
        return reached == to ? std::nullopt : std::optional<std::size_t>(first_from_[reached]);
    }

    std::optional<std::size_t> recover(Edge wanted) {
        if (wanted.from == wanted.to) {
            return std::nullopt;
        }
        if (const auto obstacle = find_crossings(wanted)) {
            return obstacle;
        }
        const auto separates = [this](Edge line, Edge ends) {
            const std::int64_t one = turn(line.from, line.to, ends.from);
            const std::int64_t two = turn(line.from, line.to, ends.to);
            return (one > 0 && two < 0) || (one < 0 && two > 0);
        };
        while (!crossings_.empty()) {
            has_forced_flips_ = true;
            std::size_t left = 0;
            for (Edge ends : crossings_) {
                const HalfEdge edge = find_edge(ends);
                if (const Edge diagonal = {apex(edge), apex(twin_[edge])}; separates(diagonal, ends)) {
                    flip(edge);
                    ends = diagonal;
                }
                if (separates(wanted, ends)) {
                    crossings_[left++] = ends;
                }
            }
            crossings_.resize(left);
        }
        return std::nullopt;
    }

    void restore_delaunay() {
        while (!suspects_.empty()) {
            const HalfEdge edge = suspects_.back();
            suspects_.pop_back();
            if (should_flip(edge) && !constraint_between(origin_[edge], target(edge))) {
                const auto [one, two] = flip(edge);
                suspects_.insert(suspects_.end(), {one, one + 1, two, two + 1});
            }
        }
    }

    /// Spreads winding numbers inward from an outer point.
    std::vector<Triangle> inside_triangles() {
        constexpr int kUnknown = std::numeric_limits<int>::min();
        winding_.assign(origin_.size() / 3, kUnknown);
        suspects_.assign(1, leaving_[count_] / 3);
        winding_[suspects_[0]] = 0;
        std::vector<Triangle> triangles;
        triangles.reserve(count_);
        while (!suspects_.empty()) {
            const std::uint32_t triangle = suspects_.back();
            suspects_.pop_back();
            const HalfEdge first = 3 * triangle;
            if (winding_[triangle] > 0) {
                triangles.push_back({origin_[first], origin_[first + 1], origin_[first + 2]});
            }
            for (HalfEdge edge = first; edge < first + 3; ++edge) {
                if (twin_[edge] != kNoIndex && winding_[twin_[edge] / 3] == kUnknown) {
                    winding_[twin_[edge] / 3] = winding_[triangle] - count_constraints(origin_[edge], target(edge)) +
                                                count_constraints(target(edge), origin_[edge]);
                    suspects_.push_back(twin_[edge] / 3);
                }
            }
        }
        return triangles;
    }

    /// The caller's points, then three that enclose them.
    SmallVector<GridPoint> points_;
    std::uint32_t count_ = 0;
    /// For each point: itself or an earlier one at the same place, and a half-edge that leaves it.
    SmallVector<std::uint32_t> stand_in_;
    SmallVector<HalfEdge> leaving_;

    SmallVector<std::uint32_t, 512> origin_;
    SmallVector<HalfEdge, 512> twin_;

    /// The outline, chained by the point that each edge leaves.
    SmallVector<Edge> constraints_;
    SmallVector<std::uint32_t> first_from_;
    SmallVector<std::uint32_t> next_from_;

    bool has_forced_flips_ = false;
    SmallVector<std::uint32_t> suspects_;
    SmallVector<Edge> crossings_;
    SmallVector<int, 256> winding_;
};

}  // namespace

DelaunayResult constrained_delaunay(std::span<const GridPoint> points, const Outline& outline) {
    Triangulation triangulation;
    return points.empty() ? DelaunayResult{} : triangulation.run(points, outline);
}

}  // namespace bspc
