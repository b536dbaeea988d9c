#pragma once

// How a stage moves its texture coordinates. There is no GL in here.

#include <array>
#include <numbers>
#include <span>

#include "formats/bmap.hpp"

namespace renderer {

/// In radians.
inline constexpr float kTurn = 2 * std::numbers::pi_v<float>;

/// Three columns of two. They are doubles because the last one grows with time.
using Transform = std::array<double, 6>;
inline constexpr Transform kNoTransform{1, 0, 0, 1, 0, 0};

Transform transform_of(decl::TextureTransform::Kind kind, double s, double t);

/// The last acts first.
Transform product_of(std::span<const Transform> transforms);

/// For the shaders. An image that repeats loses its whole shifts, or it would jerk once it has scrolled for an hour.
std::array<float, 6> narrowed(Transform transform, decl::Wrap wrap);

/// The part of a number of turns that is past the last whole turn.
float phase_of(double turns);

/// Two sine waves that are added to the transformed coordinates. ripple.glsl reads it as three columns of two.
struct Ripple {
    /// What a crest of each adds.
    std::array<float, 4> crests{};
    /// In radians.
    float phase = 0;
    /// 1 if the waves run through the texture, as in Quake, and 0 if they run through the world, as in Quake 3.
    float is_in_texture = 0;
};

/// From a Quake liquid's `warp`, or `tcMod turb`. `transforms` are the stage's.
Ripple ripple_of(const bmap::Map& map, const bmap::Stage& stage, std::span<const Transform> transforms, double time);

}  // namespace renderer
