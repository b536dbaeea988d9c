// A box, as a strip of 14 vertices that are counter-clockwise from outside.

// Its half axes, and its centre.
uniform mat4x3 box;

void main() {
    ivec3 corner = ivec3(0x287a, 0x02af, 0x31e3) >> gl_VertexID & 1;
    gl_Position = to_clip * vec4(box * vec4(vec3(corner) * 2.0 - 1.0, 1.0), 1.0);
}
