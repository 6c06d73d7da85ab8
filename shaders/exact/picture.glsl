// What every pass of a flood knows. Targets are pooled, so only the lower left of each is in use.
uniform sampler2D u_picture;
uniform ivec2 u_pictureOrigin;
uniform ivec2 u_pictureLast;
uniform float u_threshold;

uniform isampler2D u_flood;
uniform ivec2 u_floodLast;

// The flood's value where it has not reached.
const int NONE = 32767;

// Clamped, so that where the picture cuts art off there is no edge.
vec4 pictureAt(ivec2 pixel) {
    return texelFetch(u_picture, u_pictureOrigin + clamp(pixel, ivec2(0), u_pictureLast), 0);
}

ivec2 floodAt(ivec2 cell) {
    return texelFetch(u_flood, cell, 0).xy;
}

ivec2 neighbour(ivec2 cell, ivec2 way) {
    return clamp(cell + way, ivec2(0), u_floodLast);
}
