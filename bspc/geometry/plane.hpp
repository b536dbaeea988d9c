#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "geometry/vector.hpp"

namespace bspc {

/// The points where normal . p + d = 0. The normal has unit length and points to the front.
struct Plane {
    Vec3 normal;
    double d = 0;

    [[nodiscard]] double distance(const Vec3& point) const { return normal.dot(point) + d; }
    /// How far the box reaches from its centre along the normal.
    [[nodiscard]] double reach_of(const Box& box) const { return normal.cwiseAbs().dot(box.sizes()) / 2; }
    [[nodiscard]] Plane flipped() const { return {-normal, -d}; }
    /// 0, 1 or 2 where the normal lies along that axis.
    [[nodiscard]] std::optional<int> axis() const {
        const int x = normal.x() != 0 ? 1 : 0;
        const int y = normal.y() != 0 ? 1 : 0;
        const int z = normal.z() != 0 ? 1 : 0;
        return x + y + z <= 1 ? std::optional(y + 2 * z) : std::nullopt;
    }
    /// The plane moved along its normal. On the lattice, moving by x and then by -x gives the same plane back.
    [[nodiscard]] Plane moved(double offset) const;

    static Plane through(const Vec3& point, const Vec3& normal) { return {normal, -normal.dot(point)}; }

    bool operator==(const Plane& other) const { return d == other.d && normal == other.normal; }
};

inline std::array<double, 4> to_array(const Plane& plane) {
    return {plane.normal.x(), plane.normal.y(), plane.normal.z(), plane.d};
}

/// A total order on planes, for results that must not depend on the order of the input.
bool comes_before(const Plane& a, const Plane& b);

/// The coefficients of a plane in a PlaneTable are whole multiples of 1 / kLattice, which lets vertex.hpp decide
/// signs exactly in 128-bit integers. Rounding to it moves a plane by under 0.0004 at the far corner of the world.
constexpr double kLattice = 1 << 30;

/// Brushes and patches must lie within this distance of the origin along each axis.
constexpr double kCoordinateLimit = 262'144;

/// No vertex at all lies further out than this, which leaves room round the furthest brush.
constexpr double kWorldExtent = 270'000;

/// The largest |d| that the exact arithmetic allows. A plane further out does not touch the world.
constexpr double kFurthestPlane = 1 << 19;

/// A plane and its opposite have neighbouring ids. The even one's largest normal component is positive.
enum class PlaneId : std::uint32_t {};

constexpr std::uint32_t index_of(PlaneId id) {
    return static_cast<std::uint32_t>(id);
}
constexpr PlaneId flipped(PlaneId id) {
    return PlaneId{index_of(id) ^ 1U};
}
constexpr PlaneId unflipped(PlaneId id) {
    return PlaneId{index_of(id) & ~1U};
}
constexpr bool coplanar(PlaneId a, PlaneId b) {
    return unflipped(a) == unflipped(b);
}

/// Gives each distinct lattice plane one id. Copying a table and adding to the copy keeps the old ids valid.
class PlaneTable {
public:
    /// Rounds the plane to the lattice. |d| must be at most kFurthestPlane.
    PlaneId add(const Plane& plane);

    const Plane& operator[](PlaneId id) const { return planes_[index_of(id)]; }
    /// One more than the largest index of an id.
    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(planes_.size()); }

private:
    std::uint32_t& slot_for(const Plane& plane);

    std::vector<Plane> planes_;
    /// Open addressing; 0 is an empty slot, any other value an even id's index plus one.
    std::vector<std::uint32_t> slots_;
};

/// The outward planes of a box: -x, +x, -y, +y, -z, +z.
using BoxPlanes = std::array<PlaneId, 6>;

BoxPlanes add_box(PlaneTable& planes, const Box& box);

/// The box that holds every other, from which convex cells are cut.
BoxPlanes add_world_box(PlaneTable& planes);

}  // namespace bspc
