// From linear light to the screen's sRGB. Everything comes through here, the clear colour too.

uniform sampler2D scene;
uniform float exposure;

out vec4 color;

void main() {
    // Up to the knee, a picture keeps the colours that it was painted in. Above it, they approach white.
    const float kKnee = 0.6;
    vec3 light = clamp(texelFetch(scene, ivec2(gl_FragCoord.xy), 0).rgb * exposure, 0.0, 1e4);
    vec3 over = max(light - kKnee, 0.0);
    color = vec4(to_srgb(min(light, kKnee) + (1.0 - kKnee) * over / (over + 1.0 - kKnee)), 1.0);
}
