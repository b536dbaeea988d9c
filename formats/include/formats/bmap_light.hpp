#pragma once

#include <algorithm>
#include <array>

#include "formats/bmap_space.hpp"

namespace bmap {

/// Where a light falls, in the world, walls aside.
struct LightVolume {
    /// Each gives a coordinate of a point, as a x + b y + c z + d. The light's image is read at (s / q, t / q), and its
    /// falloff image at (falloff, 0.5). Within the volume, those are all from 0 to 1.
    Plane s{};
    Plane t{};
    Plane q{};
    Plane falloff{};
    /// Where its rays start. For a parallel light, the unit vector toward there.
    Point source{};
    PlacedBox bounds;

    /// The volume is in front of them all. They are not of unit length.
    [[nodiscard]] std::array<Plane, 6> sides() const;
};

/// A projected light whose vectors span no space has a volume that holds no point.
LightVolume volume_of(const Light& light);

/// Whether nothing casts a shadow from it: an ambient, fog or blend light, or one with `noshadows`.
bool passes_walls(const Map& map, const Light& light);

/// The share of an ambient light that falls on a surface with that unit normal. It is more from one side, so that
/// shapes and bumps still show.
inline float ambient_share(const Vector& normal) {
    return 0.7F + 0.3F * (0.33F * normal[0] + 0.19F * normal[1] + 0.92F * normal[2]);
}

/// Whether a material shows what is infinitely far away. It may be a declared material or a compiled one.
template <class Stages>
bool is_sky(std::uint64_t flags, float sort, const Stages& stages) {
    return has_flag(flags, decl::MaterialFlag::sky) || has_flag(flags, decl::MaterialFlag::portal_sky) ||
           sort == decl::sort::kPortalSky || std::ranges::any_of(stages, [](const auto& stage) {
               return stage.tex_gen == decl::TexGen::skybox || stage.tex_gen == decl::TexGen::wobble_sky;
           });
}

}  // namespace bmap
