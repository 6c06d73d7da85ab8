// Shared by every pass of the jump flood. Render targets are pooled, so only the lower left of each is in use.
uniform sampler2D u_picture;
uniform ivec2 u_pictureOrigin;
uniform ivec2 u_pictureLast;
uniform float u_threshold;

uniform isampler2D u_flood;
uniform ivec2 u_floodLast;

// Marks a cell that the flood has not reached yet.
const int NONE = 32767;

// Clamped, so that no outline appears where the image's border cuts through the art.
vec4 pictureAt(ivec2 pixel) {
    return texelFetch(u_picture, u_pictureOrigin + clamp(pixel, ivec2(0), u_pictureLast), 0);
}

ivec2 floodAt(ivec2 cell) {
    return texelFetch(u_flood, cell, 0).xy;
}

ivec2 neighbour(ivec2 cell, ivec2 way) {
    return clamp(cell + way, ivec2(0), u_floodLast);
}
