// Drains a sprite of colour, as for a disabled button. cocos2d-x 3: a fragment shader alone.
#ifdef GL_ES
precision mediump float;
#endif

varying vec4 v_fragmentColor;
varying vec2 v_texCoord;

uniform float u_amount; // 0 keeps the colours, and 1 is all grey

void main() {
    vec4 color = texture2D(CC_Texture0, v_texCoord) * v_fragmentColor;
    vec3 grey = vec3(dot(color.rgb, vec3(0.2126, 0.7152, 0.0722)));
    gl_FragColor = vec4(mix(color.rgb, grey, u_amount), color.a);
}
