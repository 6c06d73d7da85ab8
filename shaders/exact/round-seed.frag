// Seeds the jump flood: each pixel next to the edge gets its vector to the edge, in fixed point.
// It is appended to picture.glsl.
layout(location = 0) out ivec2 o_way;

const float NEVER = 1e4;

float aboveThreshold(ivec2 pixel) {
    return pictureAt(pixel).a - v_record[3].z;
}

// The fraction of the distance to a neighbour at which alpha crosses the threshold.
float crossing(float here, ivec2 pixel) {
    float there = aboveThreshold(pixel);
    return here * there < 0.0 ? here / (here - there) : NEVER;
}

float nearerCrossing(float here, ivec2 pixel, ivec2 axis) {
    float back = crossing(here, pixel - axis);
    float forth = crossing(here, pixel + axis);
    return back < forth ? -back : forth;
}

void main() {
    ivec2 pixel = pixelInSlot();
    float here = aboveThreshold(pixel);
    vec2 cuts = vec2(nearerCrossing(here, pixel, ivec2(1, 0)), nearerCrossing(here, pixel, ivec2(0, 1)));
    // The nearest point on the line through the two crossings.
    vec2 way = cuts.yx * (cuts.x * cuts.y / dot(cuts, cuts));
    o_way = min(cuts.x, cuts.y) == NEVER ? ivec2(NONE) : ivec2(round(way * v_record[3].w));
}
