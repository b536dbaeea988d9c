// Copies the scene from linear light to sRGB values, or back. The sRGB values take the place of the normals.

uniform sampler2D scene;
uniform sampler2D normal_sums;

out vec4 color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
#ifdef TO_SRGB
    color = vec4(to_srgb(texelFetch(scene, pixel, 0).rgb), 1.0);
#else
    color = vec4(to_linear(min(texelFetch(normal_sums, pixel, 0).rgb, 64.0)), 1.0);
#endif
}
