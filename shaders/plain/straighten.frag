// Converts premultiplied alpha to straight alpha, so that a Creator effect can read a render texture.
in vec2 v_uv;

uniform sampler2D u_texture;

layout(location = 0) out vec4 o_color;

void main() {
    vec4 texel = texture(u_texture, v_uv);
    o_color = texel.a > 0.0 ? vec4(texel.rgb / texel.a, texel.a) : texel;
}
