// Capsules. The distance between convex shapes is that of Gilbert, Johnson and Keerthi (1988). The sweep advances to
// the plane that separates them until none is left: van den Bergen, "Ray Casting against General Convex Objects"
// (2004).

#include <algorithm>

#include "sweep.hpp"

namespace loader {
namespace {

/// In units: how nearly a distance is found. Far less than kTouch, and far more than rounding.
constexpr double kSettled = 1e-6;

/// Neither search takes more than a dozen steps unless rounding makes it cycle.
constexpr int kMostSteps = 48;

/// Up to three points, and the point between them that is nearest to the origin.
struct Simplex {
    std::array<Point, 3> points{};
    std::size_t size = 0;
    Point nearest{};

    void keep_if_nearer(const Simplex& other) {
        if (dot(other.nearest, other.nearest) < dot(nearest, nearest)) {
            *this = other;
        }
    }

    void try_edge(const Point& a, const Point& b) {
        const Point edge = difference(b, a);
        if (const double share = -dot(a, edge) / dot(edge, edge); share > 0 && share < 1) {
            keep_if_nearer({{a, b}, 2, along(a, edge, share)});
        }
    }

    void try_triangle(const Point& a, const Point& b, const Point& c) {
        const Point normal = cross(difference(b, a), difference(c, a));
        if (dot(normal, cross(a, b)) > 0 && dot(normal, cross(b, c)) > 0 && dot(normal, cross(c, a)) > 0) {
            keep_if_nearer({{a, b, c}, 3, times(normal, dot(normal, a) / dot(normal, normal))});
        }
    }

    [[nodiscard]] bool holds_origin_with(const Point& apex) const {
        const auto& [a, b, c] = points;
        const auto [least, most] =
            std::minmax({dot(apex, cross(a, b)), dot(apex, cross(b, c)), dot(apex, cross(c, a)), -dot(a, cross(b, c))});
        return least >= 0 || most <= 0;
    }

    /// The nearest part of what these points and one more span.
    [[nodiscard]] Simplex with(const Point& added) const {
        if (size == 3 && holds_origin_with(added)) {
            return {};
        }
        Simplex best{{added}, 1, added};
        for (std::size_t i = 0; i < size; ++i) {
            best.try_edge(added, points[i]);
            for (std::size_t j = 0; j < i; ++j) {
                best.try_triangle(added, points[i], points[j]);
            }
        }
        return best;
    }
};

/// A hull, grown by the sweep's box but not by its radius.
struct GrownHull {
    const Sweep& sweep;
    const Frame& frame;
    std::span<const Point> points;

    [[nodiscard]] Point furthest_along(const Point& direction) const {
        const Point local = frame.local_normal(direction);
        Point point = frame.point(*std::ranges::max_element(points, {}, [&](const Point& p) { return dot(p, local); }));
        for (std::size_t axis = 0; axis < 3; ++axis) {
            point[axis] += std::copysign(sweep.half_size[axis], direction[axis]);
        }
        return point;
    }

    /// From the hull's nearest point to the place. Zero within the hull.
    [[nodiscard]] Point away_to(const Point& place, const Point& guess) const {
        Simplex simplex = Simplex{}.with(difference(furthest_along(guess), place));
        for (int step = 0; step < kMostSteps; ++step) {
            const Point& nearest = simplex.nearest;
            const Point added = difference(furthest_along(times(nearest, -1)), place);
            if (dot(nearest, difference(nearest, added)) <= kSettled * length(nearest)) {
                break;
            }
            simplex = simplex.with(added);
        }
        return times(simplex.nearest, -1);
    }
};

}  // namespace

bool sweep_rounded(const Sweep& sweep, const Frame& frame, std::span<const Point> points, Contact& contact) {
    const GrownHull hull{sweep, frame, points};
    double time = 0;
    Point normal = times(sweep.delta, -1);
    for (int step = 0; step < kMostSteps; ++step) {
        const Point place = times(sweep.delta, time);
        const Point away = hull.away_to(place, normal);
        const double apart = length(away);
        if (step == 0 && apart < sweep.radius - kTouch) {
            time = Contact::kStartSolid;
            normal = {};
            break;
        }
        normal = times(away, 1 / apart);
        // This plane has all the hull behind it even if the normal is a little off, so no step goes too far.
        const double gap =
            std::max(dot(normal, difference(place, hull.furthest_along(normal))) - sweep.radius + kTouch / 2, 0.0);
        const double rate = dot(normal, sweep.delta);
        if (!(gap + rate * (contact.time - time) < 0)) {
            return false;
        }
        if (gap <= 4 * kSettled) {
            break;
        }
        time += gap / -rate;
    }
    if (time >= contact.time) {
        return false;
    }
    contact.time = time;
    contact.normal = normal;
    return true;
}

}  // namespace loader
