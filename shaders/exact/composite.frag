// Draws a group's picture with one round outline of one colour, which is not moved. It is appended to flood-layer.glsl.
layout(location = 0) out vec4 o_color;

void main() {
    ivec2 pixel = pixelInPicture();
    vec4 art = pictureAt(pixel);
    Layer layer = topLayer();
    Edge edge = roundEdge(layer, pixel, art.a);
    o_color = outlined(art, edge.away, pixelSize(edge), overlapping(layer, edge)) * layer.opacity;
}
