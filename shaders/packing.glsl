// GLSL ES 3's packing functions, which GLSL 3.30 lacks. A stage gets those that it calls.

uint husk_packUnorm2x16(vec2 v) {
    uvec2 parts = uvec2(round(clamp(v, 0.0, 1.0) * 65535.0));
    return parts.x | (parts.y << 16);
}

vec2 husk_unpackUnorm2x16(uint bits) {
    return vec2(bits & 0xffffu, bits >> 16) / 65535.0;
}

uint husk_packSnorm2x16(vec2 v) {
    uvec2 parts = uvec2(ivec2(round(clamp(v, -1.0, 1.0) * 32767.0)) & 0xffff);
    return parts.x | (parts.y << 16);
}

vec2 husk_unpackSnorm2x16(uint bits) {
    return max(vec2(ivec2(uvec2(bits) << uvec2(16, 0)) >> 16) / 32767.0, -1.0);
}

uint husk_packUnorm4x8(vec4 v) {
    uvec4 parts = uvec4(round(clamp(v, 0.0, 1.0) * 255.0)) << uvec4(0, 8, 16, 24);
    return parts.x | parts.y | parts.z | parts.w;
}

vec4 husk_unpackUnorm4x8(uint bits) {
    return vec4((uvec4(bits) >> uvec4(0, 8, 16, 24)) & 0xffu) / 255.0;
}

uint husk_packSnorm4x8(vec4 v) {
    uvec4 parts = uvec4(ivec4(round(clamp(v, -1.0, 1.0) * 127.0)) & 0xff) << uvec4(0, 8, 16, 24);
    return parts.x | parts.y | parts.z | parts.w;
}

vec4 husk_unpackSnorm4x8(uint bits) {
    return max(vec4(ivec4(uvec4(bits) << uvec4(24, 16, 8, 0)) >> 24) / 127.0, -1.0);
}

uint husk_packHalf2x16(vec2 v) {
    uint bits = 0u;
    for (int i = 0; i < 2; i++) {
        uint single = floatBitsToUint(v[i]);
        uint magnitude = single & 0x7fffffffu;
        // Rebias the exponent, and round the mantissa to even. A carry goes on into the exponent, up to infinity.
        uint part = min((magnitude - 0x38000000u + 0xfffu + ((magnitude >> 13) & 1u)) >> 13, 0x7c00u);
        if (magnitude < 0x38800000u) part = uint(roundEven(abs(v[i]) * 16777216.0)); // subnormal
        if (magnitude > 0x7f800000u) part = 0x7e00u; // not a number
        bits |= (part | ((single >> 16) & 0x8000u)) << (16 * i);
    }
    return bits;
}

vec2 husk_unpackHalf2x16(uint bits) {
    vec2 v = vec2(0.0);
    for (int i = 0; i < 2; i++) {
        uint part = bits >> (16 * i);
        uint magnitude = part & 0x7fffu;
        // Rebias the exponent. That of infinity and not-a-number stays the largest.
        uint single = (magnitude << 13) + (magnitude < 0x7c00u ? 0x38000000u : 0x70000000u);
        if (magnitude < 0x400u) single = floatBitsToUint(float(magnitude) / 16777216.0); // subnormal
        v[i] = uintBitsToFloat(single | ((part & 0x8000u) << 16));
    }
    return v;
}
