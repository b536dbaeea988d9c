#pragma once

#include "lighting/baking/bake_light.hpp"
#include "lighting/baking/lightmap.hpp"

namespace bspc::baking {

bmap::PackedLight pack(const Color& light);

/// Packs the charts, and fills in all of the result but its probes and their grid. Throws CannotBake.
/// `styled` is by luxel, as light_styled_luxels() gives it.
BakeResult make_atlas(const BakeScene& scene, const Lattice& lattice, std::span<const FinalLight> lights,
                      std::span<const bmap::StyledTexel> styled);

}  // namespace bspc::baking
