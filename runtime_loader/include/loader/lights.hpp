#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "formats/bmap_light.hpp"
#include "loader/world.hpp"

namespace loader {

/// The part of one area that a light may fall on.
struct Beam {
    std::uint32_t area = 0;
    /// It is in front of them all, and within the light's bmap::volume_of(). There are none where the light fills the
    /// area, and at most bmap::Beam::kMostPlanes.
    std::span<const bmap::Plane> planes;
};

/// Sets `beams` to those of the light that pass only through open portals. An area's beams may overlap, and a point is
/// lit once if it is in any. Throws std::out_of_range for a light that does not exist.
void find_beams(const World& world, std::uint32_t light, std::vector<Beam>& beams);

}  // namespace loader
