#version 310 es
precision highp float;
#include "base.glsl"
layout(location = COLOR0) in vec4 v_color;
layout(location = TEXCOORD0) in vec2 v_texCoord;
layout(binding = 0) uniform sampler2D u_tex0;
layout(std140) uniform fs_ub { vec4 u_tint; mat3 u_turn[2]; } block;
layout(location = SV_Target0) out vec4 FragColor;
void main() { FragColor = v_color * texture(u_tex0, v_texCoord) * block.u_tint; }
