// What a batch of white vertices draws. A CPU rasteriser spends a tenth of its time on a colour that changes nothing.
varying vec2 v_texCoord;

void main() {
    gl_FragColor = texture2D(CC_Texture0, v_texCoord);
}
