// For the fragment shaders that follow surface.vert.

in Surface {
    vec3 position;
    vec2 st;
    vec3 normal;
    vec4 color;
    // Its area, whether it reaches into others too, and its level of detail.
    flat ivec3 marks;
    vec2 atlas_st;
    // The probes' packed light on surfaces that face along each axis, and against it.
    flat uvec3 light_along;
    flat uvec3 light_against;
} surface;

// Of the triangle itself, toward the eye.
vec3 face_normal() {
    return unit(cross(dFdx(surface.position), dFdy(surface.position)));
}

vec3 facing_normal() {
    return unit(gl_FrontFacing ? surface.normal : -surface.normal);
}

// The area and chunk just in front of the surface, both -1 in solid space.
ivec2 locate(bool is_needed) {
    const float kLift = 0.25;
    vec4 point = vec4(eye + surface.position + kLift * facing_normal(), 1.0);
    ivec2 link = ivec2(is_needed ? 0 : -1, -1);
    while (link.x >= 0) {
        ivec4 children = texelFetch(tree, 2 * link.x + 1);
        link = dot(intBitsToFloat(texelFetch(tree, 2 * link.x)), point) > 0.0 ? children.xz : children.yw;
    }
    return ivec2(link.y, -2 - link.x);
}

// An instance such as a door has a side in each of two areas, and each is lit by its own.
int area_here() {
    int area = locate(surface.marks.y != 0).x;
    return area >= 0 ? area : surface.marks.x;
}

// The ways in which these coordinates grow, and the normal. Vertices have no tangents, so they come from how the
// position and the coordinates change across the pixel, as in a cotangent frame.
mat3 tangent_frame(vec2 st) {
    vec3 normal = facing_normal();
    vec3 across = cross(dFdy(surface.position), normal);
    vec3 down = cross(normal, dFdx(surface.position));
    float hand = sign(dot(dFdx(surface.position), across));
    return mat3(unit(across * dFdx(st.s) + down * dFdy(st.s)) * hand,
                unit(across * dFdx(st.t) + down * dFdy(st.t)) * hand, normal);
}
