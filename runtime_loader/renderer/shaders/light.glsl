// One stage of one light.

// renderer::Rays
const int kFromPoint = 0;
const int kParallel = 1;
const int kAmbient = 2;
const int kEven = 3;

uniform int rays;
// Its place, or for parallel rays the way toward it.
uniform vec3 source;
// Gives s, t, the falloff's coordinate and q.
uniform mat4 to_light;
uniform Stage light;
uniform int light_spectrum;
uniform bool has_highlights;
uniform sampler2D light_image;
uniform sampler2D falloff_image;
// For a light that lacks its image or its falloff: 1 where a soft curve takes its place.
uniform vec2 softness;

// Each beam is a texel with its area and its number of planes, and then those planes.
uniform samplerBuffer beams;
// The first texel and the end. The light falls in every area if they are equal.
uniform ivec2 beam_texels;

bool is_in_volume(vec4 point) {
    return all(greaterThanEqual(point.xyz, vec3(0.0))) && all(lessThanEqual(point.xyz, vec3(point.ww, 1.0)));
}

// Whether one of the light's beams gets here.
bool reaches(Place place) {
    bool is_lit = beam_texels.x == beam_texels.y;
    for (int texel = beam_texels.x; texel < beam_texels.y && !is_lit;) {
        ivec2 beam = ivec2(texelFetch(beams, texel).xy);
        is_lit = beam.x == place.area;
        for (int plane = 1; plane <= beam.y && is_lit; ++plane) {
            is_lit = dot(texelFetch(beams, texel + plane), vec4(place.position, 1.0)) >= 0.0;
        }
        texel += 1 + beam.y;
    }
    return is_lit;
}

// The product of the light's two images. Neighbouring pixels may be far apart, so they pick no mip level.
vec4 pattern_at(vec4 point) {
    vec2 st = point.xy / max(point.w, 1e-9);
    vec3 offset = vec3(st, point.z) * 2.0 - 1.0;
    vec2 soft = max(1.0 - vec2(dot(offset.xy, offset.xy), offset.z * offset.z), 0.0);
    soft = mix(vec2(1.0), soft * soft, softness);
    return textureLod(light_image, coordinates_of(light, st), 0.0) * soft.x * soft.y *
           textureLod(falloff_image, vec2(point.z, 0.5), 0.0);
}

// `face` is the normal of the triangle, and `normal` that of the material.
vec3 shade(Place place, vec3 face, vec3 normal, vec3 diffuse_color, vec3 specular_color) {
    vec3 position = place.position;
    vec3 arriving = light.color.rgb * pattern_at(to_light * vec4(position, 1.0)).rgb;
    if (has_environment) {
        return arriving * diffuse_color * environment_light(normal);
    }
    if (rays >= kAmbient) {
        // As bmap::ambient_share().
        const vec3 kBrightSide = vec3(0.33, 0.19, 0.92);
        return arriving * diffuse_color * (0.7 + 0.3 * dot(normal, rays == kEven ? -unit(position) : kBrightSide));
    }
    vec3 toward = rays == kParallel ? source : unit(source - position);
    arriving *= max(dot(normal, toward), 0.0);
    if (arriving != vec3(0.0)) {
        arriving *= unshadowed_share(place, face, toward, source);
    }
    return arriving * (diffuse_color + (has_highlights ? highlight(position, normal, toward) : 0.0) * specular_color);
}
