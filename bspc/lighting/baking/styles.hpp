#pragma once

// The light of the sources that flicker or switch. Each style is baked alone, and does not bounce, as in ericw-tools.

#include "lighting/baking/luxel_mender.hpp"

namespace bspc::baking {

/// What the bake of the steady light has found, and the styles use again.
struct StyleGround {
    const BakeScene& scene;
    const Tracer& tracer;
    const Lattice& fine;
    std::span<const Sample> samples;
    std::span<const CoarseBlend> blends;
    std::span<const Gathered> gathered;
    const LuxelMender& mender;
};

/// Each `texel` is the index of a luxel, and they are in that order. `share` is each style's share of the bake.
std::vector<bmap::StyledTexel> light_styled_luxels(const StyleGround& ground, BakeProgress& progress, double share);

std::vector<bmap::StyledProbe> light_styled_probes(const BakeScene& scene, const Tracer& tracer,
                                                   const bmap::BakedLight& baked, BakeProgress& progress);

}  // namespace bspc::baking
