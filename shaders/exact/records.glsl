// Reads a quad's record: the values that differ from quad to quad within one draw call.
uniform usampler2D husk_records;

// `record` is the index of the record's first texel. A row has 1,024 texels.
uvec4 husk_recordWords(int record, int texel) {
    int index = record + texel;
    return texelFetch(husk_records, ivec2(index & 1023, index >> 10), 0);
}

vec4 husk_recordFloats(int record, int texel) {
    return uintBitsToFloat(husk_recordWords(record, texel));
}
