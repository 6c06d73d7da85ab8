// An outer outline for one sprite: a transparent pixel is painted if a ring of 12 taps around it meets the art.
// It cannot draw past the sprite's quad. It picks up atlas neighbours, and misses art that falls between the taps.
varying vec4 v_fragmentColor;
varying vec2 v_texCoord;

uniform float outlineSize; // the ring's radius, in texels
uniform vec3 outlineColor;
uniform vec2 textureSize;  // of the whole texture; husk2d fills it in when it is left unset

const int TAPS = 12;
const float SOLID = 0.5;

void main() {
    vec4 art = texture2D(CC_Texture0, v_texCoord);
    vec2 radius = outlineSize / textureSize;

    float strongest = 0.0;
    for (int tap = 0; tap < TAPS; tap++) {
        float angle = radians(360.0) * float(tap) / float(TAPS);
        vec2 at = v_texCoord + radius * vec2(cos(angle), sin(angle));
        strongest = max(strongest, texture2D(CC_Texture0, at).a);
    }

    bool painted = art.a < SOLID && strongest >= SOLID;
    gl_FragColor = (painted ? vec4(outlineColor, 1.0) : art) * v_fragmentColor;
}
