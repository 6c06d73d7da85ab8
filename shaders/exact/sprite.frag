// Draws a sprite with its outline, from its texture and its cached distance field. It is appended to band.glsl.
in vec4 v_places;        // xy: the uv; zw: the position in the sprite's frame, from -1 to 1
in vec2 v_cell;          // the position in the atlas of distance fields, in cells
flat in vec4 v_uvLimits; // the centres of the frame's first and last texels
flat in vec4 v_color;
flat in vec4 v_tint;
flat in vec4 v_lengths;  // the band's reach and fade
flat in vec3 v_mixing;
flat in vec2 v_pixel;    // the fewest and the most texels that a pixel spans; 0 for pixel art

uniform sampler2D u_art;
uniform sampler2D u_fields;
uniform vec2 u_cellSize;

layout(location = 0) out vec4 o_color;

void main() {
    vec4 art = texture(u_art, clamp(v_places.xy, v_uvLimits.xy, v_uvLimits.zw));
    art *= step(max(abs(v_places.z), abs(v_places.w)), 1.0);

    vec2 cell = v_pixel.y > 0.0 ? v_cell : floor(v_cell) + 0.5;
    float away = texture(u_fields, cell * u_cellSize).r;
    // The slope matters only under an uneven scale, and is clamped because it reads too low at a crease in the field.
    float pixel = max(clamp(length(vec2(dFdx(away), dFdy(away))), v_pixel.x, v_pixel.y), 1e-4);
    o_color = outlined(art, away, pixel, Band(v_color, v_tint, v_lengths.xy, v_lengths.zw, v_mixing));
}
