// Adds the baked light on one layer of a translucent surface.

out vec4 color;

void main() {
    Finish finish = layer_finish();
    color = vec4(layer_share() * for_scene(shade_baked(finish.normal, finish.diffuse.rgb, finish.specular)), 0.0);
    if (!passes(own(diffuse), finish.diffuse.a)) {
        discard;
    }
}
