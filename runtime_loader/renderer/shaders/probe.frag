// A grey ball in the light of one probe. Its rim is blue, so that it shows against a wall in the same light.

in vec2 on_square;
flat in mat3 axes;
flat in uvec3 light_along;
flat in uvec3 light_against;

out vec4 color;

void main() {
    float squared = dot(on_square, on_square);
    if (squared > 1.0) {
        discard;
    }
    vec3 light = light_toward(light_along, light_against, axes * vec3(on_square, sqrt(1.0 - squared)));
    color = vec4(squared > 0.75 ? vec3(0.0, 0.1, 0.5) : shown_on(kPlainGrey, light), 1.0);
}
