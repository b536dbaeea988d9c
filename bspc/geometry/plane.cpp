#include "geometry/plane.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace bspc {
namespace {

/// Rounds halves away from zero, so that opposite planes stay opposite. Never returns a negative zero.
double to_lattice(double value) {
    return static_cast<double>(static_cast<std::int64_t>(value * kLattice + std::copysign(0.5, value))) / kLattice;
}

Plane to_lattice(const Plane& plane) {
    return {{to_lattice(plane.normal.x()), to_lattice(plane.normal.y()), to_lattice(plane.normal.z())},
            to_lattice(plane.d)};
}

bool faces_negative(const Plane& plane) {
    int largest = 0;
    for (int axis = 1; axis < 3; ++axis) {
        if (std::abs(plane.normal[axis]) > std::abs(plane.normal[largest])) {
            largest = axis;
        }
    }
    return plane.normal[largest] < 0;
}

std::uint64_t hash(const Plane& plane) {
    std::uint64_t state = 0;
    for (const double value : {plane.normal.x(), plane.normal.y(), plane.normal.z(), plane.d}) {
        state = (state ^ std::bit_cast<std::uint64_t>(value)) * 0x9E3779B97F4A7C15U;
        state ^= state >> 32U;
    }
    return (state * 0x9E3779B97F4A7C15U) >> 32U;
}

}  // namespace

Plane Plane::moved(double offset) const {
    return {normal, d - to_lattice(offset)};
}

bool comes_before(const Plane& a, const Plane& b) {
    return a.normal == b.normal ? a.d < b.d : comes_before(a.normal, b.normal);
}

std::uint32_t& PlaneTable::slot_for(const Plane& plane) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = hash(plane) & mask;
    while (slots_[at] != 0 && planes_[slots_[at] - 1] != plane) {
        at = (at + 1) & mask;
    }
    return slots_[at];
}

PlaneId PlaneTable::add(const Plane& plane) {
    if (planes_.size() >= slots_.size()) {
        slots_.assign(std::max<std::size_t>(32, slots_.size() * 2), 0);
        for (std::uint32_t index = 0; index < size(); index += 2) {
            slot_for(planes_[index]) = index + 1;
        }
    }
    Plane even = to_lattice(plane);
    const bool is_odd = faces_negative(even);
    if (is_odd) {
        even = to_lattice(even.flipped());
    }
    std::uint32_t& slot = slot_for(even);
    if (slot == 0) {
        slot = size() + 1;
        planes_.push_back(even);
        planes_.push_back(to_lattice(even.flipped()));
    }
    return PlaneId{is_odd ? slot : slot - 1};
}

BoxPlanes add_box(PlaneTable& planes, const Box& box) {
    BoxPlanes sides{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const Vec3 direction = Vec3::Unit(static_cast<Eigen::Index>(axis));
        sides[2 * axis] = planes.add(Plane::through(box.min(), -direction));
        sides[2 * axis + 1] = planes.add(Plane::through(box.max(), direction));
    }
    return sides;
}

BoxPlanes add_world_box(PlaneTable& planes) {
    return add_box(planes, {Vec3::Constant(-kWorldExtent), Vec3::Constant(kWorldExtent)});
}

}  // namespace bspc
