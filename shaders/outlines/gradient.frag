// For an outline: blends from the outline's colour at the art's edge to another at the far side of the band.
#include <husk2d/outline>

varying vec4 v_fragmentColor;
varying vec2 v_texCoord;

uniform vec4 u_farColor;

void main() {
    vec4 far = vec4(u_farColor.rgb, 1.0) * u_farColor.a;
    gl_FragColor = mix(v_fragmentColor, far, outlineFraction(v_texCoord));
}
