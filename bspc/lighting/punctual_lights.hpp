#pragma once

#include <optional>
#include <vector>

#include "input/map_source.hpp"

namespace bspc {

/// The nearest thing to one of a map's lights that a physical renderer has: light that falls off with the square of
/// the distance, or a sun. The two agree at about half the light's reach.
struct PunctualLight {
    enum class Kind : std::uint8_t { point, spot, directional };

    Kind kind = Kind::point;
    /// An index of the compiled map's entities. A sun belongs to the world.
    std::uint32_t entity = 0;
    Vec3 position = Vec3::Zero();
    /// The way that it shines.
    Vec3 direction = -Vec3::UnitZ();
    /// The linear factor for the colour of a surface that faces it from one unit away, or for a sun from anywhere.
    Vec3 color = Vec3::Zero();
    /// In units. 0 for a sun.
    double range = 0;
    /// In radians from the direction: where a spot starts to fade, and where it ends.
    double inner_angle = 0;
    double outer_angle = 0;
};

/// Leaves out the lights that start off or only darken, and ambient, fog and blend lights.
std::vector<PunctualLight> punctual_lights_of(const bmap::Map& map, const MapSource& source);

}  // namespace bspc
