// Seeds the pixel-art flood. Each cell holds its distance in steps to the nearest opaque cell, and to the nearest
// transparent cell. It is appended to picture.glsl.
uniform mat3 u_cellToPixel;

layout(location = 0) out ivec2 o_steps;

void main() {
    ivec2 pixel = ivec2(floor(u_cellToPixel * vec3(gl_FragCoord.xy, 1.0)));
    o_steps = pictureAt(pixel).a > u_threshold ? ivec2(0, NONE) : ivec2(NONE, 0);
}
