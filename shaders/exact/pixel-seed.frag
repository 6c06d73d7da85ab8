// Seeds the pixel-art flood. Each cell holds its distance in steps to the nearest opaque cell, and to the nearest
// transparent cell. It is appended to picture.glsl.
layout(location = 0) out ivec2 o_steps;

void main() {
    vec2 pixel = matrixOf(v_record[2]) * (vec2(pixelInSlot()) + 0.5) + v_record[3].xy;
    o_steps = pictureAt(ivec2(floor(pixel))).a > v_record[3].z ? ivec2(0, NONE) : ivec2(NONE, 0);
}
