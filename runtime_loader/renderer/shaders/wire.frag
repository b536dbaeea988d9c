out vec4 color;

void main() {
    // The world has no level of detail.
    color = surface.marks.z < 0 ? vec4(1.0, 1.0, 1.0, 0.0) : vec4(0.1, 0.6, 1.0, 0.0);
}
