// One pass of the pixel-art flood: keeps the shortest distances through any of nine cells.
// It is appended to picture.glsl.
layout(location = 0) out ivec2 o_steps;

void main() {
    ivec2 cell = pixelInSlot();
    vec4 slot = v_record[1];
    int jump = v_slot.w;
    int diagonalCost = int(v_record[3].w);
    o_steps = ivec2(NONE);
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            int cost = jump * min(abs(x) + abs(y), diagonalCost);
            o_steps = min(o_steps, floodAt(slot, within(slot, cell + ivec2(x, y) * jump)) + cost);
        }
    }
}
