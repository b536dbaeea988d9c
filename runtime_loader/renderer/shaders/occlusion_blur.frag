// The mean of occlusion.frag's results over a 4 x 4 square, for the pixels that lie in this one's plane.

uniform usampler2D places;
uniform sampler2D faces;
uniform sampler2D occlusion;

out vec4 share;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 position = unpack_place(texelFetch(places, pixel, 0)).position;
    vec3 face = unpack_face(texelFetch(faces, pixel, 0));
    float tolerance = 1.0 + 0.005 * length(position);
    vec2 sum = vec2(0.0);
    for (int cell = 0; cell < 16; ++cell) {
        ivec2 spot = clamp(pixel + ivec2(cell & 3, cell >> 2) - 2, ivec2(0), textureSize(places, 0) - 1);
        float height = dot(face, unpack_place(texelFetch(places, spot, 0)).position - position);
        sum += step(abs(height), tolerance) * vec2(texelFetch(occlusion, spot, 0).r, 1.0);
    }
    share = vec4(vec3(sum.x / sum.y), 1.0);
}
