#pragma once

// What a compiled map's materials do to light.

#include "lighting/baking/bake_scene.hpp"

namespace bspc::baking {

struct MaterialLight {
    Finish finish;
    /// A surface of it gets a lightmap.
    bool is_lit = false;
    /// A surface of it in the world stops light. One of a model does only if it also casts a shadow.
    bool stops_light = false;
    bool casts_shadow = false;
    /// The mean of what it draws unlit, in linear light, if that holds steady.
    Color glow = Color::Zero();
    /// The mean sRGB colour of its glow, or else of its surface. It is white where its images are missing.
    Color hue = Color::Ones();
};

MaterialLight material_light(const bmap::Map& map, const bmap::Material& material, const LightModel& model);

/// The stages of an id Tech 4 light that shine steadily, with positions measured from `origin`.
std::vector<VolumeLight> volume_lights(const bmap::Map& map, const bmap::Light& light, const Vec3& origin);

/// The mean of the bytes, from 0 to 1.
Color mean_color(const formats::Image& image);

}  // namespace bspc::baking
