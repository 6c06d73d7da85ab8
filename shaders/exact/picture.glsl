// Shared by every pass of a flood. A slot is a vec4: where it starts in its target, then its last pixel.
//
// Every record starts with the slot of the group's picture. In a seeding or spreading pass, it goes on:
//   texel 1    the flood's slot
//   texel 2    round: the matrix that measures a vector; pixel art: the matrix from cells to the picture's pixels
//   texel 3    xy: that matrix's translation; z: the threshold; w: stored units per pixel, or a diagonal step's cost
flat in ivec4 v_slot;
flat in vec4 v_record[RECORD_TEXELS];

uniform sampler2D u_picture;
uniform isampler2D u_flood;

// Marks a cell that the flood has not reached yet.
const int NONE = 32767;

ivec2 pixelInSlot() {
    return ivec2(gl_FragCoord.xy) - v_slot.xy;
}

ivec2 within(vec4 slot, ivec2 pixel) {
    return clamp(pixel, ivec2(0), ivec2(slot.zw));
}

mat2 matrixOf(vec4 columns) {
    return mat2(columns.xy, columns.zw);
}

// Clamped, so that no outline appears where the picture's border cuts through the art.
vec4 pictureAt(ivec2 pixel) {
    return texelFetch(u_picture, ivec2(v_record[0].xy) + within(v_record[0], pixel), 0);
}

ivec2 floodAt(vec4 slot, ivec2 cell) {
    return texelFetch(u_flood, ivec2(slot.xy) + cell, 0).xy;
}
