// Adds a light to the opaque surfaces within its volume. A blend light only paints them.

uniform usampler2D places;
uniform sampler2D faces;
uniform sampler2D diffuse_sums;
uniform sampler2D specular_sums;
uniform sampler2D normal_sums;

out vec4 color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    Place place = unpack_place(texelFetch(places, pixel, 0));
    vec4 point = to_light * vec4(place.position, 1.0);
    if (place.area < 0 || !is_in_volume(point)) {
        discard;
    }
#ifdef BLEND_LIGHT
    if (!place.is_fogged || !reaches(place)) {
        discard;
    }
    color = clamp(light.color * pattern_at(point), 0.0, 1.0);
#else
    if ((rays != kEven && place.spectrum != light_spectrum) || !reaches(place)) {
        discard;
    }
    color = vec4(shade(place, unpack_face(texelFetch(faces, pixel, 0)), unit(texelFetch(normal_sums, pixel, 0).xyz),
                       texelFetch(diffuse_sums, pixel, 0).rgb, texelFetch(specular_sums, pixel, 0).rgb), 0.0);
#endif
}
