#pragma once

#include "lighting/baking/gather.hpp"
#include "lighting/baking/walls.hpp"

namespace bspc::baking {

/// The finished light at a luxel, or on one side of a probe. The layers are those of bmap::BakedLight.
struct FinalLight {
    Color direct = Color::Zero();
    Color bounced = Color::Zero();
    Color live = Color::Zero();
    /// Of the direct and the bounced light together.
    Vec3f gradient = Vec3f::Zero();

    void add(const FinalLight& other, float weight) {
        direct += weight * other.direct;
        bounced += weight * other.bounced;
        live += weight * other.live;
        gradient += weight * other.gradient;
    }
};

/// The share of light that the map's dirt leaves at a place.
float clean_share(const Ambience& ambience, float openness);

/// Sums the light, and applies the map's ambience. `minimum` is the surface's own.
FinalLight combine(const DirectLight& direct, const Gathered& gathered, const Ambience& ambience, const Color& minimum);

std::vector<Sample> samples_of(const BakeScene& scene, const Lattice& lattice);

/// All direct light but far glow. A luxel at the edge of a shadow takes the mean of several samples.
/// `samples` are the lattice's, and `share` is this work's share of the bake.
std::vector<DirectLight> light_luxels(const Lattice& lattice, std::span<const Sample> samples,
                                      const DirectLighter& lighter, BakeProgress& progress, double share);

/// The mean of the baked and live light round each luxel of the coarse lattice.
std::vector<Color> coarsen(const Lattice& fine, std::span<const DirectLight> direct,
                           std::span<const CoarseBlend> blends, std::size_t coarse_luxels);

/// What the coarse lattice gives one luxel of the fine one.
Gathered blend_of(const CoarseBlend& blend, std::span<const Gathered> gathered);

/// For each luxel of the fine lattice. `gathered` is for those of the coarse one.
std::vector<FinalLight> combine_luxels(const BakeScene& scene, const Lattice& fine, std::span<const DirectLight> direct,
                                       std::span<const CoarseBlend> blends, std::span<const Gathered> gathered);

}  // namespace bspc::baking
