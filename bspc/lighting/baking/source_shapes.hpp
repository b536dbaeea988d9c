#pragma once

// How much light each kind of source sends to a place, if nothing is in the way.

#include <utility>

#include "lighting/baking/bake_scene.hpp"

namespace bspc::baking {

float value_of(const Falloff& falloff, float distance);

/// In units: beyond this, the lamp gives less than `faintest`.
float reach_of(const Lamp& lamp, float faintest);

/// `away` is the unit vector from the lamp.
float share_within(const Cone& cone, const Vec3f& away, float distance);

/// The vector whose product with the normal is the triangle's form factor, by Lambert's formula, and the middle of the
/// part that is above the sample's horizon.
std::pair<Vec3f, Vec3f> form_vector(const std::array<Vec3f, 3>& corners, const Vec3f& eye, const Vec3f& normal);

/// The product of the light's two images. It is 0 outside the volume.
Color pattern_at(const VolumeLight& light, const Vec3f& position);

/// How far a ray from a point within the light's volume runs before it leaves.
float way_out_of(const VolumeLight& light, const Vec3f& position, const Vec3f& direction);

}  // namespace bspc::baking
