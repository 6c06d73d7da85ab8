// For an outline: dashes that march around the art. They are spaced by angle, so they suit art that is roughly round.
#include <husk2d/outline>

varying vec4 v_fragmentColor;
varying vec2 v_texCoord;

uniform float u_dashes; // a whole number
uniform float u_speed;  // dashes a second

void main() {
    // All points across the band share their nearest point on the edge, so each dash has square ends.
    vec2 here = (v_texCoord - 0.5) * outlineSize();
    vec2 edge = here + outlineDirection(v_texCoord) * abs(outlineDistance(v_texCoord));
    float phase = atan(edge.y, edge.x) / 6.2831853 * u_dashes - CC_Time.y * u_speed;
    float period = 6.2831853 * length(edge) / u_dashes;
    float intoDash = (abs(fract(phase) - 0.5) - 0.2) * period;
    gl_FragColor = v_fragmentColor * clamp(intoDash + 0.5, 0.0, 1.0);
}
