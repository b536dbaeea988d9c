// Rays and boxes. A box against a convex shape is a ray against their Minkowski sum, whose planes are the shape's own,
// the box's, and one for each pair of their edges: Ericson, "Real-Time Collision Detection" (2005), section 5.5.

#include "sweep.hpp"

#include <algorithm>
#include <limits>

namespace loader {
namespace {

/// Of the length of a sum or a product of unit vectors. Anything shorter has no direction.
constexpr double kShortestAxis = 1e-7;

/// Cuts a sweep down to the part that is behind each of a convex shape's planes.
class Clipper {
public:
    /// To a ray the shape is a little larger than it is, which closes seams. To a box it is a little smaller, so that
    /// the box slides over them.
    Clipper(const Sweep& sweep, double limit)
        : sweep_(sweep),
          is_ray_(sweep.kind == Sweep::Kind::ray),
          deep_(along(sweep.half_size, {1, 1, 1}, -kTouch)),
          leave_(limit),
          limit_(limit) {}

    /// The normal has unit length. Returns false once the sweep is known to miss.
    bool clip(const Point& normal, double d) {
        const double gap = is_ray_ ? d - kTouch / 2 : d - sweep_.reach(normal) + kTouch / 2;
        const double rate = dot(normal, sweep_.delta);
        if (gap >= (is_ray_ ? 0 : -kTouch / 2)) {
            const double clear = std::max(gap, 0.0);
            if (clear + rate >= 0) {
                return false;
            }
            if (const double time = clear / -rate; time > enter_) {
                enter_ = time;
                normal_ = normal;
            }
        } else {
            if (gap + rate > 0) {
                leave_ = std::min(leave_, -gap / rate);
            }
            if (gap >= -kTouch) {
                leaves_surface_ = leaves_surface_ || rate > 0;
                touched_ = normal;
            }
        }
        return enter_ <= leave_;
    }

    /// Whether the sweep is well behind the plane for all of the part that is left. Most planes are passed over so,
    /// which takes no root and no division. The normal may have any length.
    [[nodiscard]] bool is_behind(const Point& normal, double d) const {
        const double rate = dot(normal, sweep_.delta);
        return d + std::max(rate * std::max(enter_, 0.0), rate * leave_) < dot(absolute(normal), deep_);
    }

    /// As clip(), for a normal of any length. One that is shorter than `least_length` has no direction, and no effect.
    bool clip_scaled(const Point& normal, double d, double least_length) {
        if (is_behind(normal, d)) {
            return true;
        }
        const double size = length(normal);
        const double scale = 1 / size;
        return size <= least_length || clip(times(normal, scale), d * scale);
    }

    /// For a sweep that no plane has ruled out.
    bool finish(Contact& contact) const {
        const bool starts_within = enter_ < 0;
        const double time = starts_within && touched_ != Point{} ? 0 : enter_;
        if (time >= limit_ || (starts_within && leaves_surface_)) {
            return false;
        }
        contact.time = time;
        contact.normal = starts_within ? touched_ : normal_;
        return true;
    }

private:
    const Sweep& sweep_;
    bool is_ray_;
    /// The half size of the part of the shape that is deeper than a touch.
    Point deep_;
    double enter_ = Contact::kStartSolid;
    double leave_;
    double limit_;
    Point normal_{};
    /// The normal of a plane that a ray starts on, or zero.
    Point touched_{};
    bool leaves_surface_ = false;
};

Point unit_axis(std::size_t axis, double sign) {
    Point vector{};
    vector[axis] = sign;
    return vector;
}

bool clip_to_bounds(Clipper& clipper, const Frame& frame, std::span<const Point> points) {
    Bounds bounds;
    for (const Point& point : points) {
        bounds.extend(frame.point(point));
    }
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (!clipper.clip_scaled(unit_axis(axis, 1), -bounds.high[axis], 0) ||
            !clipper.clip_scaled(unit_axis(axis, -1), bounds.low[axis], 0)) {
            return false;
        }
    }
    return true;
}

/// An edge is on the outline as seen along an axis if its sides face opposite ways along that axis. Its plane is then
/// the blend of theirs that is parallel to the axis.
bool clip_to_edge(Clipper& clipper, const bmap::Plane& a, const bmap::Plane& b) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (a[axis] * b[axis] >= 0) {
            continue;
        }
        const double share = b[axis] / (b[axis] - a[axis]);
        const Point normal = along(times(normal_of(a), share), normal_of(b), 1 - share);
        if (!clipper.clip_scaled(normal, a[3] * share + b[3] * (1 - share), kShortestAxis)) {
            return false;
        }
    }
    return true;
}

bool clip_to_edges(Clipper& clipper, const Frame& frame, std::span<const bmap::VolumeSide> sides,
                   std::span<const bmap::Corner> corners) {
    for (std::size_t side = 0; side < sides.size(); ++side) {
        const bmap::Plane plane = frame.plane(sides[side].plane);
        for (const bmap::Corner& corner : sides[side].corners.of(corners)) {
            if (corner.neighbour > side && !clip_to_edge(clipper, plane, frame.plane(sides[corner.neighbour].plane))) {
                return false;
            }
        }
    }
    return true;
}

/// That of the side which most nearly faces the contact. From inside, that of the nearest side.
std::uint32_t material_met(const Frame& frame, std::span<const bmap::VolumeSide> sides, const Contact& contact) {
    std::uint32_t material = sides[0].material;
    double best = -std::numeric_limits<double>::infinity();
    for (const bmap::VolumeSide& side : sides) {
        const bmap::Plane plane = frame.plane(side.plane);
        if (const double score = contact.time < 0 ? plane[3] : dot(normal_of(plane), contact.normal); score > best) {
            best = score;
            material = side.material;
        }
    }
    return material;
}

/// Two triangles work out the same number for the edge that they share, so no ray passes between them.
bool ray_meets_triangle(const Sweep& sweep, const std::array<Point, 3>& corners, Contact& contact) {
    const auto& [a, b, c] = corners;
    const auto [least, most] =
        std::minmax({dot(sweep.delta, cross(a, b)), dot(sweep.delta, cross(b, c)), dot(sweep.delta, cross(c, a))});
    if (least < 0 && most > 0) {
        return false;
    }
    const Point across = cross(difference(b, a), difference(c, a));
    const double rate = dot(across, sweep.delta);
    if (rate == 0 || (least == 0 && most == 0)) {
        return false;
    }
    const double size = length(across);
    const double height = -dot(across, a);
    // A ray that starts on a triangle is taken to be in front of it.
    const bool starts_on_it = std::abs(height) <= kTouch / 2 * size;
    const double time = starts_on_it ? 0 : height / -rate;
    const bool is_nearer = time >= 0 && time < contact.time;
    if ((starts_on_it && rate > 0) || !is_nearer) {
        return false;
    }
    contact.time = time;
    contact.normal = times(across, (rate < 0 ? 1 : -1) / size);
    return true;
}

}  // namespace

Sweep::Sweep(const Point& from, const Point& to, const Shape& shape) : start(from), delta(difference(to, from)) {
    // Anything thinner could slip along a seam.
    constexpr double kThinnest = 4 * kTouch;
    if (shape.radius > 0) {
        kind = Kind::rounded;
        half_size = absolute(shape.half_size);
        radius = std::max(shape.radius, kThinnest);
    } else if (shape.half_size != Point{}) {
        kind = Kind::box;
        std::ranges::transform(shape.half_size, half_size.begin(),
                               [](double half) { return std::max(std::abs(half), double{kThinnest}); });
    }
}

Frame::Frame(const bmap::Placement& placement, const Point& start)
    : offset_(difference(placement.origin, start)), is_turned_(placement.axes != bmap::Placement{}.axes) {
    if (is_turned_) {
        std::ranges::transform(placement.axes, axes_.begin(), to_point);
        const double scale = 1 / dot(axes_[0], cross(axes_[1], axes_[2]));
        is_flat_ = !std::isfinite(scale);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            inverse_[axis] = times(cross(axes_[(axis + 1) % 3], axes_[(axis + 2) % 3]), scale);
        }
    }
}

Point Frame::local_half_size(const Sweep& sweep) const {
    const Point half = along(sweep.half_size, {1, 1, 1}, sweep.radius + kTouch);
    return is_turned_ ? project({absolute(inverse_[0]), absolute(inverse_[1]), absolute(inverse_[2])}, half) : half;
}

bool sweep_volume(const Sweep& sweep, const Frame& frame, const bmap::Volume& volume, const VolumeArrays& arrays,
                  Contact& contact) {
    const auto sides = volume.sides.of(arrays.sides);
    const auto points = volume.points.of(arrays.points);
    Clipper clipper(sweep, contact.time);
    bool is_a_box = true;
    for (const bmap::VolumeSide& side : sides) {
        const bmap::Plane plane = frame.plane(side.plane);
        if (!clipper.clip(normal_of(plane), plane[3])) {
            return false;
        }
        is_a_box = is_a_box && std::abs(plane[0]) + std::abs(plane[1]) + std::abs(plane[2]) == 1;
    }
    if (sweep.kind == Sweep::Kind::box && !is_a_box &&
        !(clip_to_bounds(clipper, frame, points) && clip_to_edges(clipper, frame, sides, arrays.corners))) {
        return false;
    }
    if (!(sweep.kind == Sweep::Kind::rounded ? sweep_rounded(sweep, frame, points, contact)
                                             : clipper.finish(contact))) {
        return false;
    }
    contact.material = material_met(frame, sides, contact);
    contact.contents = volume.contents;
    return true;
}

bool sweep_triangle(const Sweep& sweep, const std::array<Point, 3>& corners, Contact& contact) {
    if (sweep.kind == Sweep::Kind::ray) {
        return ray_meets_triangle(sweep, corners, contact);
    }
    const std::array edges{difference(corners[1], corners[0]), difference(corners[2], corners[1]),
                           difference(corners[0], corners[2])};
    const Point across = cross(edges[0], edges[1]);
    const double height = -dot(across, corners[0]);
    // The side that the sweep starts on comes first, since it is the one that usually rules it out.
    const Point facing = times(across, std::copysign(1.0, height));
    Clipper clipper(sweep, contact.time);
    if (!clipper.clip_scaled(facing, std::abs(height), 0) ||
        !clipper.clip_scaled(times(facing, -1), -std::abs(height), 0)) {
        return false;
    }
    const Frame unmoved(Point{}, Point{});
    if (sweep.kind == Sweep::Kind::rounded) {
        return clip_to_bounds(clipper, unmoved, corners) && sweep_rounded(sweep, unmoved, corners, contact);
    }
    for (std::size_t axis = 0; axis < 3; ++axis) {
        // Seen along the axis, these are the sides of the triangle's outline.
        const double turn = std::copysign(1.0, across[axis]);
        for (std::size_t i = 0; i < 3; ++i) {
            Point normal{};
            normal[(axis + 1) % 3] = turn * edges[i][(axis + 2) % 3];
            normal[(axis + 2) % 3] = -turn * edges[i][(axis + 1) % 3];
            if (!clipper.clip_scaled(normal, -dot(normal, corners[i]), kShortestAxis)) {
                return false;
            }
        }
    }
    return clip_to_bounds(clipper, unmoved, corners) && clipper.finish(contact);
}

}  // namespace loader
