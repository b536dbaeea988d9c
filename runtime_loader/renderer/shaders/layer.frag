// The second pass over opaque surfaces: adds a layer to what the lights will fall on, and its baked light to the scene.

layout(location = 0) out vec4 diffuse_sum;
layout(location = 1) out vec4 specular_sum;
layout(location = 2) out vec4 normal_sum;
layout(location = 3) out vec4 baked_sum;

void main() {
    vec3 share = tint_of(own(diffuse), surface.color).rgb;
    vec2 st = layer_coordinates();
    vec3 normal = layer_normal(st);
    diffuse_sum = layer_diffuse(st);
    specular_sum = vec4(layer_specular(st), diffuse_sum.a);
    normal_sum = vec4(normal * max(share.r + share.g + share.b, 1e-3), diffuse_sum.a);
    baked_sum = vec4(shade_baked(normal, diffuse_sum.rgb, specular_sum.rgb), diffuse_sum.a);
}
