// sprite.frag for a batch of white vertices. Multiplying by white would cost a CPU rasteriser a tenth of its time.
in vec2 v_uv;

uniform sampler2D u_texture;

layout(location = 0) out vec4 o_color;

void main() {
    o_color = texture(u_texture, v_uv);
}
