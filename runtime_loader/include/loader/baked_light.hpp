#pragma once

// The baked light at any place, for a game's own use: to light a model, or to tell how well a player is hidden.
// formats/bmap_baked_light.hpp has the unit, and all that a renderer needs.

#include <optional>

#include "formats/bmap_baked_light.hpp"
#include "loader/world.hpp"

namespace loader {

struct FallingLight {
    /// Straight from every steady source, whether that is baked or stays live, and from the styles.
    bmap::Rgb direct{};
    bmap::Rgb bounced{};
};

/// The light on a surface at the point, with that unit normal. It is read from the lightmap where a surface that faces
/// the same way is within half a texel, and otherwise from the probes. It is 0 where no probe is in sight, as deep in a
/// wall. Returns nothing if the map holds no baked light.
std::optional<FallingLight> light_at(const World& world, const bmap::Point& point, const bmap::Vector& normal,
                                     bmap::StyleBrightnesses brightnesses = {});

}  // namespace loader
