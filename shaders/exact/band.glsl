// The exact outline's last step, on both of its paths: from a distance to a colour.

struct Band {
    vec4 color;  // premultiplied
    vec4 tint;   // of the art
    vec2 reach;  // outward and inward from the edge
    vec2 fade;   // the part of each reach over which it fades
    vec3 mixing; // how much of the band shows on clear art and on opaque art, and 1 if it hides the art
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
