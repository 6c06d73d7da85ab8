// One pass of the jump flood: keeps the nearest of the edge points stored in nine pixels.
// It is appended to picture.glsl.
layout(location = 0) out ivec2 o_way;

void main() {
    ivec2 pixel = pixelInSlot();
    vec4 slot = v_record[1];
    mat2 metric = matrixOf(v_record[2]);
    float unitsPerPixel = v_record[3].w;
    vec2 best = vec2(NONE);
    float least = 1e30;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            ivec2 other = within(slot, pixel + ivec2(x, y) * v_slot.w);
            ivec2 known = floodAt(slot, other);
            vec2 way = vec2(known) + vec2(other - pixel) * unitsPerPixel;
            vec2 measured = metric * way;
            float squared = dot(measured, measured);
            bool isNearer = known.x != NONE && squared < least;
            best = isNearer ? way : best;
            least = isNearer ? squared : least;
        }
    }
    o_way = ivec2(best);
}
