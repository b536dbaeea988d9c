// Places a vertex of an instance. A surface of the world is drawn as one instance.

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec2 vertex_st;
layout(location = 2) in vec3 vertex_normal;
layout(location = 3) in vec4 vertex_color;
layout(location = 4) in vec3 instance_position;
layout(location = 5) in mat3 instance_axes;
layout(location = 8) in ivec3 instance_marks;
layout(location = 9) in uvec3 instance_light_along;
layout(location = 10) in uvec3 instance_light_against;
layout(location = 11) in ivec2 instance_rows;
layout(location = 12) in ivec2 instance_skin;
layout(location = 13) in vec2 vertex_atlas_st;

out Surface {
    vec3 position;
    vec2 st;
    vec3 normal;
    vec4 color;
    flat ivec3 marks;
    vec2 atlas_st;
    flat uvec3 light_along;
    flat uvec3 light_against;
} surface;
flat out ivec2 own_rows;

// Later passes draw where the depth is equal.
invariant gl_Position;

void main() {
    mat3 axes = instance_axes;
    mat4x3 pose = pose_of_vertex(instance_skin);
    vec3 position = axes * (pose * vec4(vertex_position, 1.0)) + instance_position;
    vec3 normal = unit(cofactors_of(axes) * unit(cofactors_of(mat3(pose)) * vertex_normal)) * sign(determinant(axes));
    Corner corner = deformed(Corner(position, normal, vertex_st), axes, instance_position, pose);
    surface.position = corner.position;
    surface.st = corner.st;
    surface.normal = corner.normal;
    surface.color = vertex_color;
    surface.marks = instance_marks;
    surface.atlas_st = vertex_atlas_st;
    surface.light_along = instance_light_along;
    surface.light_against = instance_light_against;
    own_rows = instance_rows;
    gl_Position = to_clip * vec4(corner.position, 1.0);
}
