// A colour for each area, chunk, level of detail or mip level; or the baked light alone.

// renderer::Shading
const int kArea = 2;
const int kChunk = 3;
const int kLod = 4;
const int kBaked = 6;

uniform int shading;
// The finest that is loaded of the surface's image, or -1 if it has none.
uniform int mip_level;

out vec4 color;

vec3 of_hue(float hue) {
    return mix(vec3(1.0), clamp(abs(fract(hue + vec3(0.0, 2.0, 1.0) / 3.0) * 6.0 - 3.0) - 1.0, 0.0, 1.0), 0.7);
}

// Red, yellow, green, cyan, blue, and magenta from then on.
vec3 of_level(int level) {
    return level < 0 ? vec3(0.6) : of_hue(min(level, 5) / 6.0);
}

// Steps of the golden ratio keep near numbers far apart.
vec3 of_number(int number) {
    return number < 0 ? vec3(0.6) : of_hue(number * 0.618034);
}

void main() {
    if (shading >= kBaked) {
        // A sky has none.
        const vec3 kNoLight = vec3(0.02, 0.04, 0.1);
        color = vec4(baked_source == kUnbaked ? kNoLight : shown_on(kPlainGrey, baked_light(facing_normal())), 1.0);
        return;
    }
    vec3 tint = shading == kArea    ? of_number(area_here())
                : shading == kChunk ? of_number(locate(true).y)
                                    : of_level(shading == kLod ? surface.marks.z : mip_level);
    color = vec4(to_linear(tint) * (0.5 + 0.35 * dot(facing_normal(), vec3(0.48, 0.27, 0.83))), 1.0);
}
