// An inner outline for one sprite: a pixel is recoloured if one of 8 taps on a square around it is transparent.
// The silhouette keeps its size, so the outline covers the art, and thin parts become all outline.
varying vec4 v_fragmentColor;
varying vec2 v_texCoord;

uniform float outlineSize; // half the square's side, in texels
uniform vec3 outlineColor;
uniform vec2 textureSize;  // of the whole texture; husk2d fills it in when it is left unset

// Filtering can leave a trace of a neighbour in a transparent texel, so any alpha that rounds to 0 in 8 bits counts.
const float CLEAR = 0.5 / 255.0;

float alphaAt(float x, float y) {
    return texture2D(CC_Texture0, v_texCoord + vec2(x, y) * outlineSize / textureSize).a;
}

void main() {
    vec4 art = texture2D(CC_Texture0, v_texCoord);

    float sides = min(min(alphaAt(-1.0, 0.0), alphaAt(1.0, 0.0)), min(alphaAt(0.0, -1.0), alphaAt(0.0, 1.0)));
    float corners = min(min(alphaAt(-1.0, -1.0), alphaAt(1.0, -1.0)), min(alphaAt(-1.0, 1.0), alphaAt(1.0, 1.0)));

    bool painted = min(sides, corners) < CLEAR;
    gl_FragColor = (painted ? vec4(outlineColor, 1.0) * art.a : art) * v_fragmentColor;
}
