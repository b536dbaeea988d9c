// The baked light on a surface, from the lightmap or from the probes. formats/bmap_baked_light.hpp has the rules.

// renderer::BakedSource
const int kUnbaked = 0;
const int kLightmap = 1;

uniform int baked_source;
// The bake's gamma and ceiling.
uniform vec2 baked_curve;
uniform sampler2D direct_light;
uniform sampler2D bounced_light;
uniform sampler2D light_directions;

// A linear colour in that light. The Quake games multiply sRGB values. For dark colours that gives up to twice what
// their gamma would as a plain power, so it is done as they do it.
vec3 shown_on(vec3 color, vec3 light) {
    light *= baked_curve.y / max(max(light.r, light.g), max(light.b, baked_curve.y));
    if (baked_curve.x == 1.0) {
        return color * light;
    }
    return to_linear(to_srgb(color) * pow(max(light, 1e-9), vec3(baked_curve.x / kGamma)));
}

vec3 unpack_light(uint bits) {
    return vec3(uvec3(bits, bits >> 9, bits >> 18) & 511u) * exp2(float(bits >> 27) - 24.0);
}

// From the light on surfaces that face along each axis, and against it.
vec3 light_toward(uvec3 along, uvec3 against, vec3 normal) {
    vec3 light = vec3(0.0);
    for (int axis = 0; axis < 3; ++axis) {
        light += normal[axis] * normal[axis] * unpack_light(normal[axis] < 0.0 ? against[axis] : along[axis]);
    }
    return light;
}

#ifndef PROBE
// Toward where most of the lightmap's light comes from. It is the longer, the more comes from there.
vec3 baked_direction() {
    return baked_source == kLightmap ? (textureLod(light_directions, surface.atlas_st, 0.0).xyz * 255.0 - 128.0) / 32.0
                                     : vec3(0.0);
}

// For shown_on(). Both sides of a surface show the same lightmap.
vec3 baked_light(vec3 normal) {
    if (baked_source == kLightmap) {
        vec3 light = textureLod(direct_light, surface.atlas_st, 0.0).rgb +
                     textureLod(bounced_light, surface.atlas_st, 0.0).rgb;
        return light * max(1.0 + dot(baked_direction(), normal - facing_normal()), 0.0);
    }
    return light_toward(surface.light_along, surface.light_against, normal);
}

vec3 shade_baked(vec3 normal, vec3 diffuse_color, vec3 specular_color) {
    if (baked_source == kUnbaked) {
        return vec3(0.0);
    }
    vec3 direction = baked_direction();
    float gloss = min(length(direction), 1.0) * highlight(surface.position, normal, unit(direction));
    return shown_on(diffuse_color + gloss * specular_color, baked_light(normal));
}
#endif
