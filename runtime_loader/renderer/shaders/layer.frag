// The second pass over opaque surfaces: adds a layer to what the lights will fall on.

layout(location = 0) out vec4 diffuse_sum;
layout(location = 1) out vec4 specular_sum;
layout(location = 2) out vec4 normal_sum;

void main() {
    vec3 share = tint_of(diffuse, surface.color).rgb;
    diffuse_sum = layer_diffuse();
    specular_sum = vec4(layer_specular(), 0.0);
    normal_sum = vec4(layer_normal() * max(share.r + share.g + share.b, 1e-3), 0.0);
}
