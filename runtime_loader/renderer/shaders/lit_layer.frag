// Adds one light on one layer of a translucent surface, which has no pixels of its own to light later.

out vec4 color;

void main() {
    vec3 normal = layer_normal();
    vec4 diffuse_color = layer_diffuse();
    vec3 specular_color = layer_specular();
    if (!passes(diffuse, diffuse_color.a) || !is_in_volume(to_light * vec4(surface.position, 1.0)) ||
        !reaches(Place(surface.position, area_here(), 0, true))) {
        discard;
    }
    color = vec4(shade(surface.position, normal, diffuse_color.rgb, specular_color), 0.0);
}
