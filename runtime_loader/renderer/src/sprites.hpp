#pragma once

// The quads that turn to face the eye. There is no GL in here.

#include <map>
#include <vector>

#include "deforms.hpp"

namespace renderer {

/// What deform.glsl needs to place a vertex of such a quad. It is in its surface's space.
struct SpriteCorner {
    bmap::Vector pivot{};
    /// How far it is to the eye's right of the pivot. It is 0 for a vertex that is in no quad, and stays where it is.
    float right = 0;
    /// A tube's length.
    bmap::Vector axis{};
    /// How far a sprite's corner is above the pivot.
    float up = 0;
};

struct Sprites {
    explicit Sprites(const bmap::Map& map);

    /// One for each vertex of those surfaces.
    std::vector<SpriteCorner> corners;
    /// By surface: its Deform::sprite_shift.
    std::map<std::uint32_t, std::int32_t> shifts;
};

}  // namespace renderer
