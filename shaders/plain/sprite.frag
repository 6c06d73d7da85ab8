// The fragment stage for a node with no material. The texel and the vertex colour are both premultiplied.
in vec4 v_color;
in vec2 v_uv;

uniform sampler2D u_texture;

layout(location = 0) out vec4 o_color;

void main() {
    o_color = texture(u_texture, v_uv) * v_color;
}
