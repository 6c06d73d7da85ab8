// The vertex stage for a program that has none of its own. Positions arrive in world space, so sprites can batch.
attribute vec4 a_position;
attribute vec4 a_color;
attribute vec2 a_texCoord;

varying vec4 v_fragmentColor;
varying vec4 v_color; // axmol's name for it
varying vec2 v_texCoord;

void main() {
    v_texCoord = a_texCoord;
    v_fragmentColor = v_color = a_color;
    gl_Position = CC_PMatrix * a_position;
}
