// For a wide outline: flames that rise from the art. They fill about half of the band, and need the rest to flicker in.
#include <husk2d/outline>

varying vec4 v_fragmentColor;
varying vec2 v_texCoord;

float hash(vec2 cell) {
    return fract(sin(dot(mod(cell, 64.0), vec2(41.3, 89.7))) * 9173.5);
}

float valueNoise(vec2 place) {
    vec2 cell = floor(place);
    vec2 weight = smoothstep(0.0, 1.0, place - cell);
    return mix(
        mix(hash(cell), hash(cell + vec2(1.0, 0.0)), weight.x),
        mix(hash(cell + vec2(0.0, 1.0)), hash(cell + 1.0), weight.x),
        weight.y);
}

void main() {
    // A uv's y is down, so adding to it scrolls the noise up.
    vec2 place = v_texCoord * outlineSize() / outlineWidth() * vec2(4.5, 1.8) + vec2(0.0, CC_Time.y * 3.5);
    float tongues = 0.65 * valueNoise(place) + 0.35 * valueNoise(place * 2.0 + 17.0);

    // Each point burns as hot as one below it is near to the art, whichever of three heights is hottest.
    vec2 below = vec2(tongues * 0.3 - 0.15, tongues * 0.8) * outlineWidth() / outlineSize();
    float heat = 0.0;
    for (int rise = 0; rise < 3; rise++) {
        float away = outlineFraction(v_texCoord + below * float(rise) / 2.0);
        heat = max(heat, 1.0 - away * (4.6 - 3.2 * tongues) - 0.22 * float(rise));
    }
    heat *= 1.0 - smoothstep(0.75, 1.0, outlineFraction(v_texCoord));

    vec3 color = mix(vec3(0.85, 0.15, 0.08), vec3(1.0, 0.55, 0.1), smoothstep(0.2, 0.45, heat));
    color = mix(color, vec3(1.0, 0.93, 0.55), smoothstep(0.6, 0.85, heat));
    gl_FragColor = vec4(color, 1.0) * smoothstep(0.05, 0.17, heat) * v_fragmentColor;
}
