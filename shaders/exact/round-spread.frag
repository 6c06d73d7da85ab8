// One pass of the jump flood: keeps the nearest of the edge points stored in nine pixels.
// It is appended to picture.glsl.
uniform int u_step;
uniform float u_unitsPerPixel;
uniform mat2 u_metric;

layout(location = 0) out ivec2 o_way;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec2 best = vec2(NONE);
    float least = 1e30;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            ivec2 other = neighbour(pixel, ivec2(x, y) * u_step);
            ivec2 known = floodAt(other);
            vec2 way = vec2(known) + vec2(other - pixel) * u_unitsPerPixel;
            vec2 measured = u_metric * way;
            float squared = dot(measured, measured);
            bool isNearer = known.x != NONE && squared < least;
            best = isNearer ? way : best;
            least = isNearer ? squared : least;
        }
    }
    o_way = ivec2(best);
}
