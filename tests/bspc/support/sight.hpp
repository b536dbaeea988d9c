#pragma once

// Sight by brute force against a TestMap's own brushes, with no tree.

#include <cstdint>
#include <vector>

#include "bspc/support/test_map.hpp"

namespace bspc::testing {

/// Whether the line stays a hundredth of a unit clear of every brush but the areaportals.
bool is_clear(const TestMap& map, const Vec3& from, const Vec3& to);

/// Random points of the box that are in no brush.
std::vector<Vec3> open_points(const TestMap& map, const Box& box, int count, std::uint32_t seed);

/// The space of cluttered_room().
Box cluttered_space();

/// A room strewn with walls and ramps at any angle.
TestMap cluttered_room(std::uint32_t seed);

}  // namespace bspc::testing
