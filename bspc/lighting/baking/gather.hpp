#pragma once

// The sky's light and bounced light, from rays over each luxel's hemisphere.
//
// The four luxels of a cell each take a quarter of one even set of directions, and a filter then gives each the mean of
// all four quarters: Keller and Heidrich, "Interleaved Sampling" (2001). Every luxel so ends with the same directions,
// and there is no noise from one to the next.

#include "lighting/baking/direct_light.hpp"
#include "lighting/baking/lattice.hpp"

namespace bspc::baking {

struct Gathered {
    /// From the sky, and from glowing surfaces far away.
    Arrival direct;
    Arrival bounced;
    /// As Ambience means it.
    float openness = 0;

    void add(const Gathered& other, float weight) {
        direct.add(other.direct, weight);
        bounced.add(other.bounced, weight);
        openness += weight * other.openness;
    }
};

/// What a ray brings back.
struct Sight {
    std::uint32_t finish = Finish::kBlack;
    /// kNoIndex where what it met has no lightmap on that side.
    std::uint32_t luxel = 0;
};

Sight sight_of(const BakeScene& scene, const Lattice& lattice, const LightRay& ray, const Hit& hit);

inline const Color& sky_light(const Finish& finish, const Vec3f& direction) {
    return direction.z() >= 0 ? finish.sky_above : finish.sky_below;
}

struct Bounces {
    /// For each luxel.
    std::vector<Gathered> gathered;
    /// All the light that falls on each luxel, and that it reflects a share of.
    std::vector<Color> falling;
};

/// `direct` is the light on each luxel from all sources but the sky and `far_glow`.
Bounces gather_light(const BakeScene& scene, const Lattice& lattice, std::vector<Color> direct,
                     std::span<const DirectLight> far_glow, const Tracer& tracer, const Effort& effort,
                     BakeProgress& progress);

}  // namespace bspc::baking
