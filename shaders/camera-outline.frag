// A post pass that keeps only the outline of what a camera drew: dilate alpha with 8 taps, then subtract the original.
// Draw the result over the main camera with blit-blend.frag.
varying vec2 v_texCoord;

uniform float _OutlineSize;      // half the side of the square of taps, in target pixels
uniform vec4 _OutlineColor;      // straight alpha
uniform sampler2D _OutlinePPRt;  // leave it unset to read the pass's input
uniform vec4 cc_nativeSize;      // from the engine: width, height, 1 / width, 1 / height

float alphaAt(float x, float y) {
    return texture2D(_OutlinePPRt, v_texCoord + vec2(x, y) * _OutlineSize * cc_nativeSize.zw).a;
}

void main() {
    float sides = max(max(alphaAt(-1.0, 0.0), alphaAt(1.0, 0.0)), max(alphaAt(0.0, -1.0), alphaAt(0.0, 1.0)));
    float corners = max(max(alphaAt(-1.0, -1.0), alphaAt(1.0, -1.0)), max(alphaAt(-1.0, 1.0), alphaAt(1.0, 1.0)));

    float gained = max(sides, corners) - alphaAt(0.0, 0.0);
    gl_FragColor = gained > 0.5 / 255.0 ? vec4(_OutlineColor.rgb, 1.0) * _OutlineColor.a : vec4(0.0);
}
