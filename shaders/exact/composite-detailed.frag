// Draws a group's picture with any stack of outlines. It is appended to records.glsl and flood-layer.glsl.
uniform sampler2D u_paints;

layout(location = 0) out vec4 o_color;

vec4 layerTexel(int index, int texel) {
    return husk_recordFloats(v_slot.z, FIRST_LAYER + index * LAYER_TEXELS + texel);
}

Layer layerAt(int index) {
    return unpackLayer(
        layerTexel(index, 0), layerTexel(index, 1), layerTexel(index, 2), layerTexel(index, 3),
        layerTexel(index, 4), layerTexel(index, 5), layerTexel(index, 6), layerTexel(index, 7));
}

void addLayer(inout Stack stack, Layer layer, ivec2 pixel) {
    Edge edge = anyEdge(layer, pixel);
    vec4 paint = bandPaint(edge.away, pixelSize(edge), overlapping(layer, edge));
    // The paint covers the whole band, and may be missing elsewhere.
    if (layer.isPainted && paint.a > 0.0) {
        paint *= texelFetch(u_paints, pixel + ivec2(layer.toPaint), 0);
    }
    addBelow(stack, paint, layer.band);
}

void main() {
    ivec2 pixel = pixelInPicture();
    Layer top = topLayer();
    Stack stack = Stack(vec4(0.0), vec4(0.0));
    addLayer(stack, top, pixel);
    for (int index = 1; index < int(v_record[1].w); index++) {
        addLayer(stack, layerAt(index), pixel);
    }
    o_color = stacked(artAt(pixel), top.band.tint, stack) * top.opacity;
}
