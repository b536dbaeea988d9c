// The skies of Quake and Quake 3, which are flat images that are looked up by direction.

// In seconds.
uniform float sky_time;
// In units.
uniform float cloud_height;

// Quake 3 draws its clouds on a sphere round a small planet, on whose top the eye stands.
vec2 cloud_coordinates(vec3 way) {
    const float kPlanet = 4096.0;
    float rise = kPlanet * way.z;
    float away = sqrt(rise * rise + cloud_height * (2.0 * kPlanet + cloud_height)) - rise;
    return acos(clamp(unit(away * way + vec3(0.0, 0.0, kPlanet)).xy, -1.0, 1.0));
}

// Quake's image is two squares that drift over a flattened dome. The left one is in front, and is clear where it is
// black.
vec4 two_layer_sky(sampler2D squares, vec3 way) {
    vec2 on_dome = 3.0 * unit(way * vec3(1.0, 1.0, 3.0)).xy;
    float side = float(textureSize(squares, 0).y);
    vec3 color = vec3(0.0);
    for (int layer = 1; layer <= 2; ++layer) {
        vec2 st = clamp(fract(on_dome + sky_time * float(layer) / 16.0), 0.5 / side, 1.0 - 0.5 / side);
        vec4 texel = textureLod(squares, vec2(0.5 * (st.s + float(2 - layer)), st.t), 0.0);
        float cover = layer == 1 ? 1.0 : smoothstep(0.0, 0.02, max(texel.r, max(texel.g, texel.b)));
        color = mix(color, texel.rgb, cover);
    }
    return vec4(color, 1.0);
}
