// The second pass over opaque surfaces: adds a layer to what the lights will fall on, and its baked light to the scene.

layout(location = 0) out vec4 diffuse_sum;
layout(location = 1) out vec4 specular_sum;
layout(location = 2) out vec4 normal_sum;
layout(location = 3) out vec4 baked_sum;

void main() {
    vec3 tint = tint_of(own(diffuse), surface.color).rgb;
    float share = layer_share();
    Finish finish = layer_finish();
    diffuse_sum = share * finish.diffuse;
    specular_sum = vec4(share * finish.specular, diffuse_sum.a);
    normal_sum = vec4(share * finish.normal * max(tint.r + tint.g + tint.b, 1e-3), diffuse_sum.a);
    baked_sum = vec4(share * shade_baked(finish.normal, finish.diffuse.rgb, finish.specular), diffuse_sum.a);
}
