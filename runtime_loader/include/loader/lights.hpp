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
    /// The beam is the space in front of all these planes and within the light's bmap::volume_of(). There are no planes
    /// where the light fills the area, and never more than bmap::Beam::kMostPlanes.
    std::span<const bmap::Plane> planes;
};

/// Sets `beams` to the light's beams that pass only through open portals. An area's beams may overlap; a point is lit
/// once, however many beams hold it. Throws std::out_of_range for a light that does not exist.
void find_beams(const World& world, std::uint32_t light, std::vector<Beam>& beams);

}  // namespace loader
