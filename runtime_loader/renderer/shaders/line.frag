in vec3 line_color;

uniform float opacity;

out vec4 color;

void main() {
    color = vec4(line_color, opacity);
}
