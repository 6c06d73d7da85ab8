varying float v_half;
uniform vec4 ink;
uniform vec2 spot;
uniform float gain;
uniform bool on;
uniform sampler2D map;
void main() { gl_FragColor = on ? vec4(ink.r * gain, texture2D(map, spot).g * v_half, BLUE, 1.0) : vec4(0.0); }
