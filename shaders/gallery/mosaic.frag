#version 310 es
// Coarse square cells. axmol: GLSL ES 3.1, with layouts and a uniform block.
precision highp float;

layout(location = COLOR0) in vec4 v_color;
layout(location = TEXCOORD0) in vec2 v_texCoord;
layout(location = SV_Target0) out vec4 FragColor;

layout(binding = 0) uniform sampler2D u_tex0;
layout(std140) uniform fs_ub {
    float u_cell; // in texels
};

void main() {
    vec2 cell = max(u_cell, 1.0) / vec2(textureSize(u_tex0, 0));
    FragColor = texture(u_tex0, (floor(v_texCoord / cell) + 0.5) * cell) * v_color;
}
