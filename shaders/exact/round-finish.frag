// Draws a picture with the band that its flood gives. It follows picture.glsl and band.glsl.
uniform ivec2 u_shift; // from the destination's pixels to the picture's
uniform float u_unitsPerPixel;
uniform mat2 u_metric;
uniform Band u_band;
uniform mat2 u_lap;    // turns a direction into one as long as the art's edge is soft that way
uniform vec2 u_laps;   // 1 on the side where the band ends at the edge, and must cover that

out vec4 o_color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy) + u_shift;
    vec4 art = pictureAt(pixel);
    ivec2 way = floodAt(pixel);
    // The small addition gives a pixel that is right on the edge a direction.
    vec2 measured = u_metric * ((vec2(way) + 1e-3) / u_unitsPerPixel);
    float away = way.x == NONE ? 1e9 : length(measured);
    vec2 gradient = normalize(measured) * u_metric;
    float slope = length(gradient);

    Band band = u_band;
    band.reach += u_laps * (max(length(u_lap * gradient), slope) + 0.5 * slope);
    o_color = outlined(art, art.a > u_threshold ? -away : away, slope, band);
}
