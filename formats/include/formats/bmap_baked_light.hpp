#pragma once

// How to read and draw a compiled map's baked light.
//
// THE UNIT. Light of 1 shows a surface in the colours that it was painted in: it is irradiance over pi. Light from
// several sources adds up in this unit. The Quake games multiply sRGB values by it, and shown_light() does the same for
// a renderer that works in linear light:
//
//     linear colour = linear diffuse colour * shown_light(bake, direct + bounced) + the lights that stay live
//
// WHAT STAYS LIVE. Draw every light that lacks Light::kBaked. In an id Tech 4 map, that is all of them, and `direct`
// holds only the sky and glowing surfaces. The sky's light and the minimum light are always baked, so add no ambient
// light to stand in for them.
//
// STYLES. In a map of Quake's kin, the lights that flicker or switch are not in `direct`. Each style of them has light
// of its own, which is added to `direct` by the style's brightness: see style_brightnesses() and add_styles().
//
// THE LIGHTMAP is one atlas. `direct` and `bounced` upload as GL_RGB9_E5 with GL_UNSIGNED_INT_5_9_9_9_REV, and
// `directions` as GL_RGB8. Sample them with GL_LINEAR and no mip levels, at BakedLight::coordinates. Every texel that a
// point of a triangle reads is filled, and none beyond, so use centroid interpolation under multisampling. The world,
// its terrain at every level of detail, and brush entities have lightmaps; a door keeps the light of where it starts.
// Both sides of a two-sided surface show the same light. A `$lightmap` stage stands for shown_light().
//
// THE PROBES light all else: sample_probes() at an instance's middle, and then light_toward() with each normal.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "decl/maths.hpp"
#include "formats/bmap.hpp"

namespace bmap {

using Rgb = std::array<float, 3>;

/// Null if the map holds no baked light.
inline const Bake* bake_of(const Map& map) {
    return map.baked_light.bakes.empty() ? nullptr : map.baked_light.bakes.data();
}

inline bool has_lightmap(const Map& map, const Surface& surface) {
    const auto& coordinates = map.baked_light.coordinates;
    return !coordinates.empty() && surface.vertices.count > 0 && coordinates[surface.vertices.first][0] >= 0;
}

/// Clamps to what can be stored.
PackedLight pack_light(const Rgb& light);
Rgb unpack_light(PackedLight light);

/// The factor for a linear diffuse colour. Light above the ceiling keeps its hue.
inline Rgb shown_light(const Bake& bake, Rgb light) {
    const float scale = bake.ceiling / std::max({light[0], light[1], light[2], bake.ceiling});
    for (float& channel : light) {
        channel = maths::pow(channel * scale, bake.gamma);
    }
    return light;
}

/// From a texel of BakedLight::directions, which may be filtered first. The vector is in the world's axes, and points
/// to where most of the light comes from, which serves for highlights. In GLSL it is `(texel * 255.0 - 128.0) / 32.0`.
inline Vector unpack_direction(const std::array<std::uint8_t, 3>& texel) {
    const auto part = [&](std::size_t i) { return static_cast<float>(texel[i] - 128) / 32; };
    return {part(0), part(1), part(2)};
}

/// The factor for the lightmap's light, before shown_light(), where a normal map turns the vertices' normal `smooth`
/// into `bumped`. Both are in the world's axes.
inline float bumped_share(const Vector& direction, const Vector& smooth, const Vector& bumped) {
    const auto term = [&](std::size_t i) { return direction[i] * (bumped[i] - smooth[i]); };
    return std::max(1 + term(0) + term(1) + term(2), 0.0F);
}

/// A factor for each of BakedLight::styles, where 1 is as baked. A style beyond its end is as the level starts: 1, or 0
/// if it starts off.
using StyleBrightnesses = std::span<const float>;

float brightness_of_style(const Map& map, StyleBrightnesses brightnesses, std::uint32_t style);

/// By each style's pattern, so many seconds after the level starts. A game then sets those that it has switched.
std::vector<float> style_brightnesses(const Map& map, double seconds);

/// One texel of `direct`, with the styles' light.
Rgb direct_light_of(const Map& map, std::uint32_t texel, StyleBrightnesses brightnesses);

/// Writes the texels that have styles into a copy of BakedLight::direct, which is then uploaded in its place.
void add_styles(const Map& map, StyleBrightnesses brightnesses, std::span<PackedLight> direct);

/// The light on surfaces that face +x, -x, +y, -y, +z and -z.
using AmbientCube = std::array<Rgb, 6>;

/// The light on a surface with that unit normal.
inline Rgb light_toward(const AmbientCube& cube, const Vector& normal) {
    Rgb light{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const Rgb& side = cube[2 * axis + (normal[axis] < 0 ? 1 : 0)];
        for (std::size_t channel = 0; channel < 3; ++channel) {
            light[channel] += normal[axis] * normal[axis] * side[channel];
        }
    }
    return light;
}

/// These mean what BakedLight's layers do, but `direct` has the styles' light too.
struct ProbeLight {
    AmbientCube direct{};
    AmbientCube bounced{};
    AmbientCube live{};
};

/// Blends the probes round the point that no wall hides from it. A point in a wall takes those of the open space beside
/// it. Returns nothing where there is none, or no baked light. It takes microseconds, so keep the result for an
/// instance until that moves, or a style changes.
std::optional<ProbeLight> sample_probes(const Map& map, const Point& point, StyleBrightnesses brightnesses = {});

/// Whether a point may use the probe, which stands at `place`: no sealing brush lies between them, and the point is
/// within the probe's clearance.
bool is_in_sight(const Map& map, const Probe& probe, const Point& place, const Point& point);

/// Where a probe stands in the world.
Point place_of(const Bake& bake, const Probe& probe);

}  // namespace bmap
