// Every shader starts with this. Positions are measured from the eye, along the world's axes.

layout(std140) uniform Camera {
    mat4 to_clip;
    // In the world.
    vec3 eye;
};

const float kGamma = 2.2;

vec3 to_linear(vec3 color) {
    color = max(color, 0.0);
    return mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)), step(0.04045, color));
}

vec3 to_srgb(vec3 color) {
    color = max(color, 0.0);
    return mix(color * 12.92, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, color));
}

// normalize() is undefined for a vector of no length.
vec3 unit(vec3 vector) {
    return vector * inversesqrt(max(dot(vector, vector), 1e-30));
}

// A material's stage, as it is in this frame.
struct Stage {
    // Linear.
    vec4 color;
    mat3x2 transform;
    // The vertex's colour counts as x + y * colour.
    vec2 vertex_color;
    // It passes where x * alpha + y is positive.
    vec2 alpha_test;
};

vec2 coordinates_of(Stage stage, vec2 st) {
    return stage.transform * vec3(st, 1.0);
}

vec4 tint_of(Stage stage, vec4 vertex_color) {
    return stage.color * (stage.vertex_color.x + stage.vertex_color.y * vertex_color);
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
};

uvec4 pack_place(Place place) {
    uint marks = uint(place.area + 1) << 9 | uint(place.spectrum & 255) << 1 | (place.is_fogged ? 0u : 1u);
    return uvec4(floatBitsToUint(place.position), marks);
}

Place unpack_place(uvec4 bits) {
    return Place(uintBitsToFloat(bits.xyz), int(bits.w >> 9) - 1, int(bits.w >> 1) & 255, (bits.w & 1u) == 0u);
}
