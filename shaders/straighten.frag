// Converts premultiplied alpha to straight alpha, so that a Creator effect can read a render texture.
varying vec2 v_texCoord;

void main() {
    vec4 texel = texture2D(CC_Texture0, v_texCoord);
    gl_FragColor = texel.a > 0.0 ? vec4(texel.rgb / texel.a, texel.a) : texel;
}
