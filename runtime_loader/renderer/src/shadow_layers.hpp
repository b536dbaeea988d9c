#pragma once

// How a light's volume is divided among the square layers of its shadow map. There is no GL in here.

#include <vector>

#include "formats/bmap_light.hpp"

namespace renderer {

/// In texels. A layer reaches this far beyond its part, for the filter and for the lift of a place off its surface.
inline constexpr int kShadowMargin = 5;

struct ShadowLayer {
    /// They give x, y, z and w in clip space, from a point in the world.
    std::array<bmap::Plane, 4> clip{};
    /// Casters are measured from here, to be precise anywhere.
    bmap::Point origin{};
};

/// At most six, of `size` texels a side: the sides of a cube for a point light, and one for most projected lights.
/// A parallel light has one for its whole volume, after any cascades. Those are round the eye, the finest first.
std::vector<ShadowLayer> shadow_layers(bmap::Light::Kind kind, const bmap::LightVolume& volume, int size,
                                       const bmap::Point& eye);

}  // namespace renderer
