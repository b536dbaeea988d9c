#pragma once

// A shape that moves in a straight line, against one volume or one triangle. All the arithmetic is in doubles, along
// the world's axes and measured from the start of the sweep, so it is as exact at the edge of the world as in its
// middle.

#include <array>
#include <cmath>
#include <span>

#include "loader/collision.hpp"
#include "vectors.hpp"

namespace loader {

/// In units. An overlap of less than this is a touch. It is more than the compiler's rounding moves a plane.
inline constexpr double kTouch = 1.0 / 1024;

struct Sweep {
    enum class Kind : std::uint8_t { ray, box, rounded };

    Sweep(const Point& from, const Point& to, const Shape& shape);

    Point start;
    Point delta;
    Point half_size{};
    double radius = 0;
    Kind kind = Kind::ray;

    /// How far the shape reaches from its middle along a unit vector.
    [[nodiscard]] double reach(const Point& normal) const { return dot(absolute(normal), half_size) + radius; }
};

/// From a body's own space to the sweep's.
class Frame {
public:
    Frame(const bmap::Placement& placement, const Point& start);
    /// For a body that is not turned or scaled.
    Frame(const Point& origin, const Point& start) : offset_(difference(origin, start)) {}

    [[nodiscard]] bool is_turned() const { return is_turned_; }
    /// Its axes have no volume, so nothing collides with it.
    [[nodiscard]] bool is_flat() const { return is_flat_; }

    [[nodiscard]] Point point(const Point& local) const {
        return along(offset_, is_turned_ ? combine(axes_, local) : local);
    }

    /// The normal keeps its unit length.
    [[nodiscard]] bmap::Plane plane(const bmap::Plane& local) const {
        Point normal = normal_of(local);
        double d = local[3];
        if (is_turned_) {
            normal = combine(inverse_, normal);
            const double scale = 1 / length(normal);
            normal = times(normal, scale);
            d *= scale;
        }
        return {normal[0], normal[1], normal[2], d - dot(normal, offset_)};
    }

    /// The local point that is furthest along this is also the furthest along `direction` once it is placed.
    [[nodiscard]] Point local_normal(const Point& direction) const {
        return is_turned_ ? project(axes_, direction) : direction;
    }
    [[nodiscard]] Point local_vector(const Point& vector) const {
        return is_turned_ ? project(inverse_, vector) : vector;
    }
    [[nodiscard]] Point local_start() const { return local_vector(times(offset_, -1)); }
    /// Of a box along the body's axes that holds the sweep's shape, and all that touches it.
    [[nodiscard]] Point local_half_size(const Sweep& sweep) const;

private:
    using Rows = std::array<Point, 3>;

    static Point combine(const Rows& rows, const Point& weights) {
        return along(along(times(rows[0], weights[0]), rows[1], weights[1]), rows[2], weights[2]);
    }
    static Point project(const Rows& rows, const Point& vector) {
        return {dot(rows[0], vector), dot(rows[1], vector), dot(rows[2], vector)};
    }

    Point offset_;
    Rows axes_{};
    Rows inverse_{};
    bool is_turned_ = false;
    bool is_flat_ = false;
};

/// The first touch so far. It is the exact one: only the finished trace steps back by kTraceGap, so the answer does not
/// depend on the order in which things are tried.
struct Contact {
    static constexpr double kStartSolid = -1;

    /// From 0 to 1 along the sweep, or kStartSolid.
    double time = 1;
    Point normal{};
    std::uint32_t material = 0;
    Contents contents = 0;
};

// Each of these replaces the contact, and returns true, if it finds an earlier one.

/// The arrays are those that the volume's ranges refer to.
struct VolumeArrays {
    std::span<const bmap::VolumeSide> sides;
    std::span<const bmap::Corner> corners;
    std::span<const Point> points;
};
bool sweep_volume(const Sweep& sweep, const Frame& frame, const bmap::Volume& volume, const VolumeArrays& arrays,
                  Contact& contact);

/// The corners are in the sweep's space. Sets only the time and the normal.
bool sweep_triangle(const Sweep& sweep, const std::array<Point, 3>& corners, Contact& contact);

/// A rounded shape against the hull of some points. Sets only the time and the normal.
bool sweep_rounded(const Sweep& sweep, const Frame& frame, std::span<const Point> points, Contact& contact);

}  // namespace loader
