// Covers each pixel by the fog of a Quake game: a box of it, or one that fills the world.

// renderer::QuakeFog::Curve
const int kRoot = 0;
const int kSquaredExponent = 1;

in vec2 on_screen;

uniform usampler2D places;
// The view's right and up, out to the picture's edges, and its forward.
uniform mat3 to_ray;
uniform vec3 fog_low;
uniform vec3 fog_high;
uniform vec3 fog_color;
uniform int fog_curve;
// For each unit.
uniform float fog_density;
// The most that it hides of a surface, and what the world's fog hides of the sky.
uniform vec2 fog_cover;
// Where it starts, and where it stops thickening.
uniform vec2 fog_range;

out vec4 color;

void main() {
    Place place = unpack_place(texelFetch(places, ivec2(gl_FragCoord.xy), 0));
    float away = place.area < 0 ? 1e9 : length(place.position);
    float cover;
    if (fog_curve == kRoot) {
        vec3 ray = unit(to_ray * vec3(on_screen, 1.0));
        ray = mix(ray, vec3(1e-9), lessThan(abs(ray), vec3(1e-9)));
        vec3 enter = min(fog_low / ray, fog_high / ray);
        vec3 leave = max(fog_low / ray, fog_high / ray);
        float inside = min(min(leave.x, leave.y), min(leave.z, away)) - max(max(enter.x, enter.y), max(enter.z, 0.0));
        cover = sqrt(clamp(inside * fog_density, 0.0, 1.0));
    } else {
        float depth = clamp((min(away, fog_range.y) - fog_range.x) * fog_density, 0.0, 100.0);
        cover = fog_cover.x * (1.0 - exp(fog_curve == kSquaredExponent ? -depth * depth : -depth));
        cover = place.is_fogged ? cover : fog_cover.y;
    }
    color = vec4(is_scene_srgb ? fog_color : to_linear(fog_color), cover);
}
