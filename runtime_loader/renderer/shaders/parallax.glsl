// Parallax occlusion mapping (Tatarchuk, 2006): follows the sight line down to where it meets a height map.

uniform Stage parallax;
uniform sampler2D height_image;
// The heights of a black and of a white texel, and the slope of sight line under which the relief flattens.
uniform vec3 parallax_shape;
// Even steps through the relief, which are 0 where there is none; and halvings of the last step.
uniform ivec2 parallax_steps;

// What to add to the surface's coordinates, `st`.
vec2 parallax_shift(vec2 st) {
    vec3 to_eye = -unit(surface.position) * tangent_frame(st);
    float rise = max(to_eye.z, 1e-3);
    // For each unit of height. A grazing sight line would go far, and smear the images.
    vec2 run = to_eye.xy / length(vec2(rise, parallax_shape.z * length(to_eye.xy)));
    Stage stage = own(parallax);
    vec2 start = coordinates_of(stage, st);
    vec2 across = dFdx(start);
    vec2 down = dFdy(start);

    float above = max(parallax_shape.x, parallax_shape.y);
    float below = min(parallax_shape.x, parallax_shape.y);
    float stride = (above - below) / float(parallax_steps.x);
    // The halvings start once a step has ended inside the relief.
    for (int halvings = 0, i = 0; halvings <= parallax_steps.y && i < parallax_steps.x + parallax_steps.y; ++i) {
        float height = halvings > 0 ? 0.5 * (above + below) : max(above - stride, below);
        float texel = textureGrad(height_image, coordinates_of(stage, st + run * height), across, down).r;
        bool is_inside = mix(parallax_shape.x, parallax_shape.y, texel) >= height;
        above = is_inside ? above : height;
        below = is_inside ? height : below;
        halvings += is_inside || halvings > 0 ? 1 : 0;
    }
    return run * 0.5 * (above + below);
}
