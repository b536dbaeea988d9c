// Adds one light on one layer of a translucent surface, which has no pixels of its own to light later.

uniform bool shadows_itself;

out vec4 color;

void main() {
    vec3 face = face_normal();
    Finish finish = layer_finish();
    float share = layer_share();
    Place place = Place(surface.position, area_here(), 0, true, shadows_itself);
    if (!passes(own(diffuse), finish.diffuse.a) || !is_in_volume(to_light * vec4(surface.position, 1.0)) ||
        !reaches(place)) {
        discard;
    }
    color = vec4(share * for_scene(shade(place, face, finish.normal, finish.diffuse.rgb, finish.specular)), 0.0);
}
