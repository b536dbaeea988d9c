// Places a vertex of a caster in one layer of a shadow map. Positions are measured from the layer's origin.

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec2 vertex_st;
layout(location = 4) in vec3 instance_position;
layout(location = 5) in mat3 instance_axes;
layout(location = 11) in ivec2 instance_rows;
layout(location = 12) in ivec2 instance_skin;

uniform mat4 to_layer;
// Gives s, t, the falloff's coordinate and q.
uniform mat4 to_light;

out vec2 st;
flat out ivec2 own_rows;

// Positive on the inside of one of the volume's six sides.
float height_over(int side, vec4 position) {
    vec4 point = to_light * position;
    return side < 3 ? point[side % 3] : (side < 5 ? point.w : position.w) - point[side % 3];
}

float clip(int side, vec4 position, vec4 source) {
    return height_over(side, source) < -1e-9 ? height_over(side, position) : 1.0;
}

void main() {
    vec3 posed = pose_of_vertex(instance_skin) * vec4(vertex_position, 1.0);
    vec4 position = vec4(instance_axes * posed + instance_position, 1.0);
    st = vertex_st;
    own_rows = instance_rows;
    gl_Position = to_layer * position;
    // As in the engines, only what is within the light's volume casts a shadow. The sides through which rays leave cut
    // nothing, or the filter would find light beyond a wall's cut edge.
    bool is_parallel = to_layer[3].w > 0.5;
    vec4 source = is_parallel ? vec4(-unit(transpose(to_layer)[2].xyz), 0.0) : vec4(0.0, 0.0, 0.0, 1.0);
    gl_ClipDistance[0] = clip(0, position, source);
    gl_ClipDistance[1] = clip(1, position, source);
    gl_ClipDistance[2] = clip(2, position, source);
    gl_ClipDistance[3] = clip(3, position, source);
    gl_ClipDistance[4] = clip(4, position, source);
    gl_ClipDistance[5] = clip(5, position, source);
}
