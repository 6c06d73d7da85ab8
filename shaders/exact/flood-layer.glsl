// Reads a finished flood for one of a group's stacked outlines. It is appended to picture.glsl and band.glsl.
//
// After the picture's slot, the record goes on:
//   texel 1    xy: from the slot that is drawn to the picture; z: 1 if the art shows; w: the number of layers
//   texel 2    the matrix that scales a direction to the width of the art's soft edge in that direction
//   then eight texels for each layer, the top one first, as `unpackLayer` names them
const int FIRST_LAYER = 3;
const int LAYER_TEXELS = 8;
const float FAR = 1e9;

struct Layer {
    vec4 slot;           // its flood's
    mat2 matrix;         // round: it measures a vector; pixel art: from the picture's pixels to cells
    vec2 translation;    // from the picture's pixels to cells, with the layer's offset
    float threshold;
    float unitsPerPixel; // 0 for pixel art
    Band band;
    bool isPainted;
    vec2 laps;           // 1 on each side where the band stops at the edge, and so must overlap the art's soft edge
    vec2 offset;
    vec2 toPaint;        // from the picture's pixels to the paints'
    float range;         // the largest distance that a material is told of
    float opacity;       // the whole group's
};

Layer unpackLayer(vec4 slot, vec4 matrix, vec4 grid, vec4 color, vec4 lengths, vec4 mixing, vec4 moves, vec4 rest) {
    Band band = Band(color, vec4(v_record[1].z), lengths.xy, lengths.zw, mixing.xyz);
    return Layer(
        slot, matrixOf(matrix), grid.xy, grid.z, grid.w, band, mixing.w > 0.0, moves.xy, moves.zw, rest.xy, rest.z, rest.w);
}

Layer topLayer() {
    return unpackLayer(
        v_record[3], v_record[4], v_record[5], v_record[6], v_record[7], v_record[8], v_record[9], v_record[10]);
}

ivec2 pixelInPicture() {
    return pixelInSlot() + ivec2(v_record[1].xy);
}

// The nearest point of the silhouette's edge.
struct Edge {
    float away;    // in the band's units, and negative inside
    vec2 way;      // in pixels; zero for pixel art
    vec2 gradient; // of the distance, per pixel
};

// `best` holds the vector from a cell to the edge, then the vector from `place` to that cell.
void considerCell(Layer layer, vec2 place, vec2 cell, inout vec4 best, inout float least) {
    ivec2 known = floodAt(layer.slot, ivec2(cell));
    // The small offset gives a direction to a pixel that lies exactly on the edge.
    vec4 ways = vec4((vec2(known) + 1e-3) / layer.unitsPerPixel, cell - place);
    vec2 measured = layer.matrix * (ways.xy + ways.zw);
    // Of cells that name the same point, the nearest gives the best direction.
    float score = dot(measured, measured) + 0.05 * dot(ways.zw, ways.zw);
    bool isNearer = known.x != NONE && score < least;
    best = isNearer ? ways : best;
    least = isNearer ? score : least;
}

// A moved outline, or a flood kept from before its group moved, is read between cells. The edge is then taken to be
// straight near the point that a cell names.
Edge roundEdge(Layer layer, ivec2 pixel, float alpha) {
    vec2 place = vec2(pixel) + layer.translation;
    vec4 cells = clamp(vec4(floor(place), ceil(place)), vec4(0.0), layer.slot.zwzw);
    vec4 best = vec4(1.0);
    float least = 1e30;
    considerCell(layer, place, cells.xy, best, least);
    considerCell(layer, place, cells.zy, best, least);
    considerCell(layer, place, cells.xw, best, least);
    considerCell(layer, place, cells.zw, best, least);

    vec2 measured = layer.matrix * best.xy;
    float fromCell = length(measured);
    vec2 gradient = measured / fromCell * layer.matrix;
    bool isKnown = least < 1e30 && max(abs(best.z), abs(best.w)) < 1.5;
    float away = isKnown ? abs(fromCell + dot(gradient, best.zw)) : FAR;
    return Edge(alpha > layer.threshold ? -away : away, best.xy, gradient);
}

float pixelArtDistance(Layer layer, vec2 place) {
    ivec2 cell = ivec2(floor(layer.matrix * place + layer.translation));
    ivec2 inside = within(layer.slot, cell);
    ivec2 steps = floodAt(layer.slot, inside);
    // Rounding may put a pixel at the grid's border just outside it.
    ivec2 beyond = abs(cell - inside);
    return max(beyond.x, beyond.y) > 1 ? FAR : steps.x > 0 ? float(steps.x) - 0.5 : 0.5 - float(steps.y);
}

// With a moved outline, a group shows pixels that its picture does not cover.
vec4 artAt(ivec2 pixel) {
    return within(v_record[0], pixel) == pixel ? pictureAt(pixel) : vec4(0.0);
}

float alphaBetween(vec2 place) {
    ivec2 low = ivec2(floor(place));
    vec2 fraction = place - vec2(low);
    vec2 left = vec2(artAt(low).a, artAt(low + ivec2(0, 1)).a);
    vec2 right = vec2(artAt(low + ivec2(1, 0)).a, artAt(low + ivec2(1, 1)).a);
    vec2 rows = mix(left, right, fraction.x);
    return mix(rows.x, rows.y, fraction.y);
}

Edge anyEdge(Layer layer, ivec2 pixel) {
    if (layer.unitsPerPixel == 0.0) {
        return Edge(pixelArtDistance(layer, vec2(pixel) + 0.5), vec2(0.0), vec2(0.0));
    }
    return roundEdge(layer, pixel, alphaBetween(vec2(pixel) - layer.offset));
}

float pixelSize(Edge edge) {
    return max(length(edge.gradient), 1e-4);
}

Band overlapping(Layer layer, Edge edge) {
    float slope = pixelSize(edge);
    Band band = layer.band;
    band.reach += layer.laps * (max(length(matrixOf(v_record[2]) * edge.gradient), slope) + 0.5 * slope);
    return band;
}
