// A square that faces the eye, as a strip of 4 vertices, on which probe.frag draws a ball.

layout(location = 4) in vec3 instance_position;
layout(location = 9) in uvec3 instance_light_along;
layout(location = 10) in uvec3 instance_light_against;

out vec2 on_square;
flat out mat3 axes;
flat out uvec3 light_along;
flat out uvec3 light_against;

void main() {
    // In units.
    const float kRadius = 5.0;
    vec3 back = -unit(instance_position);
    vec3 right = unit(cross(abs(back.z) < 0.99 ? vec3(0.0, 0.0, 1.0) : vec3(0.0, 1.0, 0.0), back));
    axes = mat3(right, cross(back, right), back);
    on_square = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    light_along = instance_light_along;
    light_against = instance_light_against;
    gl_Position = to_clip * vec4(instance_position + kRadius * (axes * vec3(on_square, 0.0)), 1.0);
}
