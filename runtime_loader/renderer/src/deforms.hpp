#pragma once

// How a material moves its vertices at one moment. There is no GL in here.

#include <functional>

#include "vectors.hpp"

namespace renderer {

/// The layout is that of deform.glsl.
struct Deform {
    enum class Kind : std::int32_t { none, wave, move, slide, bulge, normal, sprite, quake_sprite, tube };

    Kind kind = Kind::none;
    /// A decl::Waveform.
    std::int32_t form = 0;
    /// For the kinds that face the eye: what to add to a vertex's number to find it among the Sprites.
    std::int32_t sprite_shift = 0;
    /// In turns for each unit, or for a bulge each repeat, along the surface.
    float spread = 0;
    /// The wave's base, its amplitude, and its phase in turns.
    Floats4 wave{};
    Floats4 direction{};

    bool operator==(const Deform&) const = default;
};

/// As many as Quake 3 takes. The first of no kind ends them.
using Deforms = std::array<Deform, 3>;

/// The kind that turns the material's quads to the eye, or Deform::Kind::none.
Deform::Kind facing_deform_of(const bmap::Map& map, const bmap::Material& material);

Deforms deforms_of(const bmap::Map& map, const bmap::Material& material, double time,
                   const std::function<float(bmap::Program)>& evaluate);

}  // namespace renderer
