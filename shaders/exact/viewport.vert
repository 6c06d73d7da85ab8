// Covers the viewport with a triangle strip of four vertices. It needs no vertex buffer.
void main() {
    gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0, 0.0, 1.0);
}
