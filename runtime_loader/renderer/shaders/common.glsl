// Every shader starts with this. Positions are measured from the eye, along the world's axes.

layout(std140) uniform Camera {
    mat4 to_clip;
    // In the world.
    vec3 eye;
};

// Two texels for each node: the bits of its plane; then its children, and their areas. Chunk n is the child -2 - n,
// and solid space is -1.
uniform isamplerBuffer tree;

const float kGamma = 2.2;
const float kTurn = 6.2831853;

// The linear colour of every surface in the views of baked light.
const vec3 kPlainGrey = vec3(0.35);

vec3 to_linear(vec3 color) {
    color = max(color, 0.0);
    return mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)), step(0.04045, color));
}

vec3 to_srgb(vec3 color) {
    color = max(color, 0.0);
    return mix(color * 12.92, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, color));
}

// While the unlit and translucent stages of a Quake game are drawn, the scene holds sRGB values.
uniform bool is_scene_srgb;

vec3 for_scene(vec3 linear) {
    return is_scene_srgb ? to_srgb(linear) : linear;
}

// normalize() is undefined for a vector of no length.
vec3 unit(vec3 vector) {
    return vector * inversesqrt(max(dot(vector, vector), 1e-30));
}

// Blinn's specular term, as a factor for the specular colour beside the diffuse one. `toward` is the way to the light.
float highlight(vec3 position, vec3 normal, vec3 toward) {
    const float kShininess = 24.0;
    return 2.0 * pow(max(dot(normal, unit(toward - unit(position))), 1e-3), kShininess);
}

// A material's stage, as it is in this frame.
struct Stage {
    // Linear.
    vec4 color;
    mat3x2 transform;
    // The vertex's colour counts as x + y * colour, and its alpha as z + w * alpha.
    vec4 vertex_color;
    // It passes where x * alpha + y is positive.
    vec2 alpha_test;
    // renderer::Ripple
    mat3x2 ripple;
    // -1 unless each instance has its own colour, transform and alpha test: see own_stage.glsl.
    int slot;
};

vec2 coordinates_of(Stage stage, vec2 st) {
    return stage.transform * vec3(st, 1.0);
}

vec4 tint_of(Stage stage, vec4 vertex_color) {
    return stage.color * (stage.vertex_color.xxxz + stage.vertex_color.yyyw * vertex_color);
}

bool passes(Stage stage, float alpha) {
    return stage.alpha_test.x * alpha + stage.alpha_test.y > 0.0;
}

// What is known of the opaque surface in a pixel, apart from its colours.
struct Place {
    vec3 position;
    // -1 where there is no surface.
    int area;
    int spectrum;
    bool is_fogged;
    // False for noSelfShadow.
    bool shadows_itself;
};

uvec4 pack_place(Place place) {
    uint marks = uint(place.area + 1) << 10 | uint(place.spectrum & 255) << 2 | (place.shadows_itself ? 0u : 2u) |
                 (place.is_fogged ? 0u : 1u);
    return uvec4(floatBitsToUint(place.position), marks);
}

Place unpack_place(uvec4 bits) {
    return Place(uintBitsToFloat(bits.xyz), int(bits.w >> 10) - 1, int(bits.w >> 2) & 255, (bits.w & 1u) == 0u,
                 (bits.w & 2u) == 0u);
}

// The normal of a pixel's triangle, from the texel that depth.frag wrote.
vec3 unpack_face(vec4 texel) {
    return unit(texel.xyz * 2.0 - 1.0);
}
