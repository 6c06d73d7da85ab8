// Draws the image with its pixel-art outline. It is appended to picture.glsl and band.glsl.
uniform ivec2 u_shift; // from the destination's pixels to the picture's
uniform mat3 u_pixelToCell;
uniform Band u_band;

layout(location = 0) out vec4 o_color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy) + u_shift;
    ivec2 steps = floodAt(neighbour(ivec2(u_pixelToCell * vec3(vec2(pixel) + 0.5, 1.0)), ivec2(0)));
    float away = steps.x > 0 ? float(steps.x) - 0.5 : 0.5 - float(steps.y);
    o_color = outlined(pictureAt(pixel), away, 1e-4, u_band);
}
