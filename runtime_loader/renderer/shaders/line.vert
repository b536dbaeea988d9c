layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_color;

out vec3 line_color;

void main() {
    line_color = to_linear(vertex_color);
    gl_Position = to_clip * vec4(vertex_position, 1.0);
}
