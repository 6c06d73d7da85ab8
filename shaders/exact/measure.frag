// Stores one layer's distances in the form that chunks/husk2d/outline.chunk gives to a material.
// It is appended to flood-layer.glsl.
layout(location = 0) out vec4 o_measures;

// A pixel-art flood holds no vectors, so the direction comes from the distances one cell away.
vec2 pixelArtNormal(Layer layer, vec2 place) {
    mat2 cellToPixel = inverse(layer.matrix);
    vec4 around = vec4(
        pixelArtDistance(layer, place + cellToPixel[0]), pixelArtDistance(layer, place + cellToPixel[1]),
        pixelArtDistance(layer, place - cellToPixel[0]), pixelArtDistance(layer, place - cellToPixel[1]));
    around = clamp(around, -layer.range, layer.range);
    return cellToPixel * (around.xy - around.zw);
}

void main() {
    ivec2 pixel = pixelInPicture();
    Layer layer = topLayer();
    Edge edge = anyEdge(layer, pixel);
    vec2 outward = layer.unitsPerPixel == 0.0 ? pixelArtNormal(layer, vec2(pixel) + 0.5) : -sign(edge.away) * edge.way;
    int level = int(round((clamp(edge.away / layer.range, -1.0, 1.0) * 0.5 + 0.5) * 65535.0));
    o_measures = vec4(vec2(level >> 8, level & 255) / 255.0, outward / max(length(outward), 1e-12) * 0.5 + 0.5);
}
