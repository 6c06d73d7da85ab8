attribute vec4 a_position;
varying float v_half;
void main() { gl_Position = CC_PMatrix * a_position; v_half = 0.5; }
