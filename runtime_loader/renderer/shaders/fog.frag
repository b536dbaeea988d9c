// Covers each pixel by how much of its sight line is within a fog light. The background is fogged like a far surface.

in vec2 on_screen;

uniform usampler2D places;
// The view's right and up, out to the picture's edges, and its forward.
uniform mat3 to_ray;
// Gives s, t, the falloff's coordinate and q.
uniform mat4 to_light;
uniform vec3 fog_color;
// Through this much of it, a hundredth shows.
uniform float fog_distance;

out vec4 color;

// Narrows a stretch of the line to where start + rate * distance is positive.
vec2 narrow(vec2 stretch, float start, float rate) {
    float crossing = -start / (abs(rate) > 1e-20 ? rate : 1e-20);
    return rate > -1e-20 ? vec2(max(stretch.x, crossing), stretch.y) : vec2(stretch.x, min(stretch.y, crossing));
}

void main() {
    Place place = unpack_place(texelFetch(places, ivec2(gl_FragCoord.xy), 0));
    vec4 start = to_light[3];
    vec4 rate = to_light * vec4(unit(to_ray * vec3(on_screen, 1.0)), 0.0);
    vec2 stretch = vec2(0.0, place.area < 0 ? 1e9 : length(place.position));
    vec3 start_left = vec3(start.ww, 1.0) - start.xyz;
    vec3 rate_left = vec3(rate.ww, 0.0) - rate.xyz;
    for (int axis = 0; axis < 3; ++axis) {
        stretch = narrow(narrow(stretch, start[axis], rate[axis]), start_left[axis], rate_left[axis]);
    }
    float inside = place.is_fogged ? max(stretch.y - stretch.x, 0.0) : 0.0;
    color = vec4(fog_color, 1.0 - pow(0.01, inside / fog_distance));
}
