// sprite.frag for a batch of white vertices. Multiplying by white would cost a CPU rasteriser a tenth of its time.
varying vec2 v_texCoord;

void main() {
    gl_FragColor = texture2D(CC_Texture0, v_texCoord);
}
