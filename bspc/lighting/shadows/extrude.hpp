#pragma once

#include <array>
#include <span>

#include "input/static_lights.hpp"
#include "lighting/shadows/shadows.hpp"

namespace bspc {

/// Counter-clockwise from the side that is turned away from the light.
using Caster = std::array<Vec3, 3>;

/// Sweeps the casters' parts that lie in the light's volume along its rays, as far as that volume's faces.
ShadowVolume extrude(std::span<const Caster> casters, const StaticLight& light);

}  // namespace bspc
