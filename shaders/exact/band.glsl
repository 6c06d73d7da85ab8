// Turns a signed distance into the outline's colour. The band is the strip along the edge that the outline covers.
// Both the cached distance field and the jump flood end here.

struct Band {
    vec4 color;  // premultiplied
    vec4 tint;   // multiplies the art
    vec2 reach;  // how far the band extends outside the edge, and inside it
    vec2 fade;   // the length, within each reach, over which the band fades out
    vec3 mixing; // the band's opacity over transparent art and over opaque art; then 1 if the band hides the art
};

// The band's premultiplied colour, times its coverage. `away` is the distance from the edge, negative inside, and
// `pixel` is one target pixel in the same units.
vec4 bandPaint(float away, float pixel, Band band) {
    vec2 perLength = 1.0 / (band.fade + pixel);
    vec2 ramp = clamp((band.reach + vec2(-away, away) + 0.5 * pixel) * perLength, 0.0, 1.0);
    // Anti-aliasing must be linear, but a linear glow ends in a visible line.
    ramp = mix(ramp, ramp * ramp * (3.0 - 2.0 * ramp), band.fade * perLength);
    return band.color * max(ramp.x + ramp.y - 1.0, 0.0);
}

vec4 outlined(vec4 art, float away, float pixel, Band band) {
    vec4 paint = bandPaint(away, pixel, band);
    return paint * mix(band.mixing.x, band.mixing.y, art.a) + art * band.tint * (1.0 - band.mixing.z * paint.a);
}

// What stacked bands paint together where the art is transparent, and where it is opaque.
struct Stack {
    vec4 overTransparent;
    vec4 overOpaque;
};

// Bands are added from the top down, and must not be faded.
void addBelow(inout Stack stack, vec4 paint, Band band) {
    stack.overTransparent += paint * band.mixing.x * (1.0 - stack.overTransparent.a);
    stack.overOpaque += paint * band.mixing.y * (1.0 - stack.overOpaque.a);
}

// To fade the art and the bands as one, multiply the result by the opacity.
vec4 stacked(vec4 art, vec4 tint, Stack stack) {
    return mix(stack.overTransparent, stack.overOpaque, art.a) + art * tint * (1.0 - stack.overOpaque.a);
}
