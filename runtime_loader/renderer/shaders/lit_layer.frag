// Adds one light on one layer of a translucent surface, which has no pixels of its own to light later.

uniform bool shadows_itself;

out vec4 color;

void main() {
    vec3 face = face_normal();
    vec2 st = layer_coordinates();
    vec3 normal = layer_normal(st);
    vec4 diffuse_color = layer_diffuse(st);
    vec3 specular_color = layer_specular(st);
    Place place = Place(surface.position, area_here(), 0, true, shadows_itself);
    if (!passes(own(diffuse), diffuse_color.a) || !is_in_volume(to_light * vec4(surface.position, 1.0)) ||
        !reaches(place)) {
        discard;
    }
    color = vec4(for_scene(shade(place, face, normal, diffuse_color.rgb, specular_color)), 0.0);
}
