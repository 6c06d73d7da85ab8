#include "common.glsl"
#define JOIN(a, b) a##b
#if defined(GL_ES) && (TAPS << 1) % 3 > 0x1
precision mediump float;
#elif 1
struct Light { vec2 at; float power[2]; };
uniform Light u_lights[2];
#endif
varying vec2 v_uv;
uniform float JOIN(u_, gain) = 1.0, u_list[N];
void main() { gl_FragData[0] = texture2D(CC_Texture0, v_uv) * u_gain * CC_Time.y; }
%%
attribute vec4 a_position;
attribute vec2 a_texCoord;
varying vec2 v_uv;
void main() { gl_Position = CC_MVPMatrix * a_position; v_uv = a_texCoord; }
%%
const int N = 2 * 2;
