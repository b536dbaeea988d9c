// Screen-space ambient occlusion: how much of the half sphere over each pixel is clear of the surfaces near it in the
// picture. Each pixel of a 4 x 4 square looks in other places, and occlusion_blur.frag takes their mean.

uniform usampler2D places;
uniform sampler2D faces;
// In pixels.
uniform float focal_length;

out vec4 share;

void main() {
    // In units.
    const float kRadius = 32.0;
    const int kSamples = 10;
    const float kGoldenAngle = 2.39996;
    // The sine of the angle under which a neighbour counts as part of the same surface.
    const float kFlat = 0.15;
    const float kStrength = 3.0;

    ivec2 pixel = ivec2(gl_FragCoord.xy);
    ivec2 size = textureSize(places, 0);
    Place place = unpack_place(texelFetch(places, pixel, 0));
    vec3 face = unpack_face(texelFetch(faces, pixel, 0));
    float depth = max((to_clip * vec4(place.position, 1.0)).w, 1.0);
    float reach = min(kRadius * focal_length / depth, 0.25 * float(size.y));
    int cell = (pixel.x & 3) + 4 * (pixel.y & 3);

    float hidden = 0.0;
    for (int i = 0; i < kSamples; ++i) {
        float angle = kGoldenAngle * float(i + kSamples * cell);
        float away = reach * (float(i) + (float(cell) + 0.5) / 16.0) / float(kSamples);
        ivec2 spot = clamp(ivec2(gl_FragCoord.xy + away * vec2(cos(angle), sin(angle))), ivec2(0), size - 1);
        Place other = unpack_place(texelFetch(places, spot, 0));
        vec3 offset = other.position - place.position;
        float nearness = other.area < 0 ? 0.0 : max(1.0 - dot(offset, offset) / (kRadius * kRadius), 0.0);
        hidden += nearness * max(dot(face, offset) / (length(offset) + 0.1) - kFlat, 0.0);
    }
    share = vec4(place.area < 0 ? 1.0 : 1.0 / (1.0 + kStrength * hidden / float(kSamples)));
}
