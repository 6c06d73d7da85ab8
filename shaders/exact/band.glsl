// Turns a signed distance into the outline's colour. The band is the strip along the edge that the outline covers.
// Both the cached distance field and the jump flood end here.

struct Band {
    vec4 color;  // premultiplied
    vec4 tint;   // multiplies the art
    vec2 reach;  // how far the band extends outside the edge, and inside it
    vec2 fade;   // the length, within each reach, over which the band fades out
    vec3 mixing; // the band's opacity over transparent art and over opaque art; then 1 if the band hides the art
};

// `away` is the distance from the edge, negative inside, and `pixel` is one target pixel in the same units.
vec4 outlined(vec4 art, float away, float pixel, Band band) {
    vec2 perLength = 1.0 / (band.fade + pixel);
    vec2 ramp = clamp((band.reach + vec2(-away, away) + 0.5 * pixel) * perLength, 0.0, 1.0);
    // Anti-aliasing must be linear, but a linear glow ends in a visible line.
    ramp = mix(ramp, ramp * ramp * (3.0 - 2.0 * ramp), band.fade * perLength);
    vec4 paint = band.color * max(ramp.x + ramp.y - 1.0, 0.0);
    return paint * mix(band.mixing.x, band.mixing.y, art.a) + art * band.tint * (1.0 - band.mixing.z * paint.a);
}
