// A band of light that sweeps over each gem, written as for cocos2d-x 3.
#ifdef GL_ES
precision mediump float;
#endif

varying vec4 v_fragmentColor;
varying vec2 v_texCoord;

uniform float u_strength;

void main()
{
    vec4 gem = texture2D(CC_Texture0, v_texCoord) * v_fragmentColor;
    // The band travels further than the gem is wide, which leaves a rest between sweeps.
    float centre = fract(CC_Time[1] / 3.0) * 6.0 - 1.0;
    float band = 1.0 - smoothstep(0.0, 0.25, abs(v_texCoord.x + v_texCoord.y - centre));
    // Colours are premultiplied, so the light is scaled by alpha to stay on the gem.
    gl_FragColor = vec4(gem.rgb + band * u_strength * gem.a, gem.a);
}
