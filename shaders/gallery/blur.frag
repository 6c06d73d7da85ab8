// A Gaussian blur in one pass. cocos2d-x 4, where a shader declares its own sampler.
#ifndef REACH
#define REACH 4 // taps on each side of the centre
#endif

varying vec4 v_fragmentColor;
varying vec2 v_texCoord;

uniform sampler2D u_texture;
uniform vec2 textureSize; // husk2d supplies it; in Cocos, set it to the texture's size in pixels
uniform float u_radius;   // in texels

void main() {
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int y = -REACH; y <= REACH; y++) {
        for (int x = -REACH; x <= REACH; x++) {
            vec2 offset = vec2(x, y) / float(REACH);
            float weight = exp(-3.0 * dot(offset, offset));
            sum += weight * texture2D(u_texture, v_texCoord + offset * u_radius / textureSize);
            total += weight;
        }
    }
    gl_FragColor = v_fragmentColor * sum / total;
}
