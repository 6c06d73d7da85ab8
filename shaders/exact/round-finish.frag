// Draws the image with the outline from its jump flood. It is appended to picture.glsl and band.glsl.
uniform ivec2 u_shift; // from the destination's pixels to the picture's
uniform float u_unitsPerPixel;
uniform mat2 u_metric;
uniform Band u_band;
uniform mat2 u_lap;    // scales a direction to the width of the art's soft edge in that direction
uniform vec2 u_laps;   // 1 on each side where the band stops at the edge, and so must overlap that soft edge

layout(location = 0) out vec4 o_color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy) + u_shift;
    vec4 art = pictureAt(pixel);
    ivec2 way = floodAt(pixel);
    // The small offset gives a direction to a pixel that lies exactly on the edge.
    vec2 measured = u_metric * ((vec2(way) + 1e-3) / u_unitsPerPixel);
    float away = way.x == NONE ? 1e9 : length(measured);
    vec2 gradient = normalize(measured) * u_metric;
    float slope = length(gradient);

    Band band = u_band;
    band.reach += u_laps * (max(length(u_lap * gradient), slope) + 0.5 * slope);
    o_color = outlined(art, art.a > u_threshold ? -away : away, slope, band);
}
