// The fragment stage for a node with no material. The texel and the vertex colour are both premultiplied.
varying vec4 v_fragmentColor;
varying vec2 v_texCoord;

void main() {
    gl_FragColor = texture2D(CC_Texture0, v_texCoord) * v_fragmentColor;
}
