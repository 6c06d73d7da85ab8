// A sprite seen through water. cocos2d-js: the shader is a string in a module.
module.exports = `
varying vec4 v_fragmentColor;
varying vec2 v_texCoord;

uniform float u_swing; // as a fraction of the texture's width
uniform float u_waves; // from top to bottom
uniform float u_speed; // waves a second

void main() {
    float phase = 6.2831853 * (v_texCoord.y * u_waves + CC_Time.y * u_speed);
    gl_FragColor = texture2D(CC_Texture0, v_texCoord + vec2(u_swing * sin(phase), 0.0)) * v_fragmentColor;
}
`;
