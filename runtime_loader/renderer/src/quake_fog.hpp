#pragma once

// The fogs of the Quake games, as quake_fog.frag takes them. There is no GL in here.

#include <optional>

#include "vectors.hpp"

namespace renderer {

struct QuakeFog {
    /// How the share that it hides grows with a sight line's length.
    enum class Curve : std::uint8_t { root, squared_exponent, exponent };

    Curve curve = Curve::root;
    /// In sRGB.
    bmap::Vector color{};
    float density = 0;
    /// The most that it hides of a surface, and what it hides of the sky.
    std::array<float, 2> cover{1, 1};
    /// In units: nothing nearer than the start is hidden, and it thickens no further than the end.
    float start = 0;
    float end = 1e9F;
    /// Only Curve::root has them.
    std::array<bmap::Point, 2> bounds{};
};

/// From worldspawn's `fog`: a density and a colour, as in Quakespasm, or those and more, as in DarkPlaces.
std::optional<QuakeFog> world_fog_of(const bmap::Map& map);

/// The farthest from the eye first.
std::vector<QuakeFog> fog_boxes_of(const bmap::Map& map, const bmap::Point& eye);

}  // namespace renderer
