// The record of a quad that the outline program draws. It is appended to records.glsl.
//
//   texel 0    the uvs of the centres of the frame's first and last texels
//   texel 1    xy: texels per uv; z: the bands' opacity; w: the number of bands, plus the flags below
//   then four texels for each band, the top one first, as `readBand` unpacks them
const uint BAND_COUNT = 255u;
const uint SHOWS_ART = 256u;
const uint HAS_NO_ART = 512u;
const uint ESTIMATES_ART = 1024u;
const uint IS_UNDER_OTHER_ART = 2048u;
const uint IS_COMPOSITE = 32768u;

struct RecordBand {
    vec2 cell;       // where to read the page of distance fields
    vec4 color;
    vec4 lengths;    // the band's reach and fade
    vec2 pixel;      // the fewest and the most field units that a pixel spans; 0 for pixel art
    vec2 mixing;     // whether the band paints over transparent art, and over opaque art
    vec4 cellLimits; // the centres of the field's first and last cells
};

// `texel` counts from the centre of the frame.
RecordBand readBand(int record, int index, vec2 texel) {
    int first = 2 + 4 * index;
    uvec4 placing = husk_recordWords(record, first);
    vec4 style = husk_recordFloats(record, first + 2);
    return RecordBand(
        uintBitsToFloat(placing.xy) + texel * uintBitsToFloat(placing.z),
        vec4((uvec4(placing.w) >> uvec4(0u, 8u, 16u, 24u)) & 255u) / 255.0,
        husk_recordFloats(record, first + 1),
        style.xy,
        style.zw,
        husk_recordFloats(record, first + 3));
}
