// A post pass that draws a texture over the camera's image, like a material in Creator's BlitScreen.
varying vec2 v_texCoord;

uniform sampler2D inputTexture; // leave it unset to read the pass's input
uniform sampler2D _BlendTex;    // premultiplied, and stretched over the viewport

void main() {
    vec4 top = texture2D(_BlendTex, v_texCoord);
    gl_FragColor = top + texture2D(inputTexture, v_texCoord) * (1.0 - top.a);
}
