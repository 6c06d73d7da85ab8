// Every pass of a flood draws one quad for each group, over that group's slot in a shared target.
// It is appended to records.glsl, and RECORD_TEXELS is how much of the quad's record the fragment stage needs.
layout(location = 0) in vec2 a_position; // in the target's pixels
layout(location = 1) in vec4 a_slot;     // xy: where the slot starts; z: the record; w: how far a spreading pass looks

uniform vec2 u_targetSize;

flat out ivec4 v_slot;
flat out vec4 v_record[RECORD_TEXELS];

void main() {
    v_slot = ivec4(a_slot);
    for (int texel = 0; texel < RECORD_TEXELS; texel++) {
        v_record[texel] = husk_recordFloats(v_slot.z, texel);
    }
    gl_Position = vec4(a_position / u_targetSize * 2.0 - 1.0, 0.0, 1.0);
}
