// Adds the baked light on one layer of a translucent surface.

out vec4 color;

void main() {
    vec2 st = layer_coordinates();
    vec4 diffuse_color = layer_diffuse(st);
    color = vec4(for_scene(shade_baked(layer_normal(st), diffuse_color.rgb, layer_specular(st))), 0.0);
    if (!passes(own(diffuse), diffuse_color.a)) {
        discard;
    }
}
