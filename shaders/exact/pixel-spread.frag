// One pass of the pixel-art flood: keeps the shortest distances through any of nine cells.
// It is appended to picture.glsl.
uniform int u_step;
uniform int u_diagonalCost;

layout(location = 0) out ivec2 o_steps;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    o_steps = ivec2(NONE);
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            int cost = u_step * min(abs(x) + abs(y), u_diagonalCost);
            o_steps = min(o_steps, floodAt(neighbour(cell, ivec2(x, y) * u_step)) + cost);
        }
    }
}
