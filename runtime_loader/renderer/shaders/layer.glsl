// One bump, diffuse and specular stage of a material. Terrain has several, weighted by its vertices' colours.

uniform Stage bump;
uniform Stage diffuse;
uniform Stage specular;
uniform sampler2D bump_image;
uniform sampler2D diffuse_image;
uniform sampler2D specular_image;

// Vertices have no tangents. They come from how the position and the coordinates change across the pixel, as in
// a cotangent frame.
vec3 layer_normal() {
    vec3 normal = facing_normal();
#ifdef NORMAL_MAP
    vec2 st = coordinates_of(bump, surface.st);
    vec2 tilt = texture(bump_image, st).xy * (255.0 / 127.0) - 128.0 / 127.0;
    vec3 across = cross(dFdy(surface.position), normal);
    vec3 down = cross(normal, dFdx(surface.position));
    float hand = sign(dot(dFdx(surface.position), across));
    vec3 along_s = unit(across * dFdx(st.s) + down * dFdy(st.s)) * hand;
    vec3 along_t = unit(across * dFdx(st.t) + down * dFdy(st.t)) * hand;
    // BC5 holds only X and Y.
    normal = unit(tilt.x * along_s + tilt.y * along_t + sqrt(max(1.0 - dot(tilt, tilt), 0.0)) * normal);
#endif
    return normal;
}

vec4 layer_diffuse() {
    return texture(diffuse_image, coordinates_of(diffuse, surface.st)) * tint_of(diffuse, surface.color);
}

vec3 layer_specular() {
    return texture(specular_image, coordinates_of(specular, surface.st)).rgb * tint_of(specular, surface.color).rgb;
}
