// A stage that no live light falls on.

// renderer::Mapping
const int kSphere = 1;
const int kPlanar = 2;
const int kClouds = 3;
const int kTwoLayerSky = 4;
const int kReflection = 6;
const int kNormal = 7;

// renderer::Correction
const int kDoubling = 1;
const int kDarkening = 2;

uniform Stage stage;
uniform int mapping;
uniform int correction;
uniform mat3 sky_rotation;
uniform mat3 planar_axes;
uniform bool has_highlight_alpha;
// What changes nothing in its blend, and so stands where a layer of terrain has no share.
uniform float neutral;
#ifdef CUBE
uniform samplerCube image;
#else
uniform sampler2D image;
#endif

out vec4 color;

vec4 texel(Stage unlit, vec2 own_st) {
    vec3 reflection = reflect(unit(surface.position), facing_normal());
#ifdef CUBE
    vec3 direction = mapping == kReflection ? reflection : sky_rotation * surface.position;
    return texture(image, mapping == kNormal ? facing_normal() : direction);
#else
    vec2 st = mapping == kSphere ? 0.5 + vec2(0.5, -0.5) * reflection.yz : own_st;
    st = mapping == kPlanar ? ((eye + surface.position) * planar_axes).st : st;
    st = mapping == kClouds ? cloud_coordinates(unit(surface.position)) : st;
    vec4 plain = texture(image, rippled_coordinates(unlit, st));
    return mapping == kTwoLayerSky ? two_layer_sky(image, surface.position) : plain;
#endif
}

// Quake 3 has one light for every highlight, which is always at this place.
float highlight_alpha() {
    vec3 from_light = unit(eye + surface.position - vec3(-960.0, 1980.0, 96.0));
    return pow(max(dot(reflect(from_light, facing_normal()), -unit(surface.position)), 1e-3), 4.0);
}

void main() {
    Stage unlit = own(stage);
    float share = layer_share();
    color = vec4(0.0);
    for (int projection = 0; projection < projection_count(); ++projection) {
        color += projection_weight(projection) * texel(unlit, projected_coordinates(projection));
    }
    color *= tint_of(unlit, surface.color);
    color.a *= has_highlight_alpha ? highlight_alpha() : 1.0;
    color.rgb = for_scene(color.rgb);
    if (baked_source != kUnbaked) {
        // A `$lightmap` stage does not know the colour that it multiplies, and takes it for a usual one.
        const vec3 kUsualColor = vec3(0.1);
        color.rgb *= for_scene(shown_on(kUsualColor, baked_light(facing_normal()))) / for_scene(kUsualColor);
    }
    color.a = clamp(color.a, 0.0, 1.0);
    if (!passes(unlit, color.a)) {
        discard;
    }
    // These blends were written for sRGB values. This makes them give the same in linear light.
    if (correction == kDoubling) {
        color.rgb = 0.5 * pow(2.0 * to_srgb(color.rgb), vec3(kGamma));
    } else if (correction == kDarkening) {
        color.rgb = 1.0 - to_linear(1.0 - to_srgb(color.rgb));
    }
    color = has_shares ? mix(vec4(neutral), color, share) : color;
}
