// A stage that no light falls on.

// renderer::Mapping
const int kSphere = 1;
const int kReflection = 3;
const int kNormal = 4;

// renderer::Correction
const int kDoubling = 1;
const int kDarkening = 2;

uniform Stage stage;
uniform int mapping;
uniform int correction;
uniform mat3 sky_rotation;
#ifdef CUBE
uniform samplerCube image;
#else
uniform sampler2D image;
#endif

out vec4 color;

vec4 texel() {
    vec3 reflection = reflect(unit(surface.position), facing_normal());
#ifdef CUBE
    vec3 direction = mapping == kReflection ? reflection : sky_rotation * surface.position;
    return texture(image, mapping == kNormal ? facing_normal() : direction);
#else
    vec2 st = mapping == kSphere ? 0.5 + vec2(0.5, -0.5) * reflection.yz : surface.st;
    return texture(image, coordinates_of(stage, st));
#endif
}

void main() {
    color = texel() * tint_of(stage, surface.color);
    color.a = clamp(color.a, 0.0, 1.0);
    if (!passes(stage, color.a)) {
        discard;
    }
    // These blends were written for sRGB values. This makes them give the same in linear light.
    if (correction == kDoubling) {
        color.rgb = 0.5 * pow(2.0 * to_srgb(color.rgb), vec3(kGamma));
    } else if (correction == kDarkening) {
        color.rgb = 1.0 - to_linear(1.0 - to_srgb(color.rgb));
    }
}
