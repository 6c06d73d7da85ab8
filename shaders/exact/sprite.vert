// An outlined sprite with a cached distance field. The style is in the vertices, so different styles share a draw call.
layout(location = 0) in vec2 a_position;
layout(location = 1) in vec4 a_places;
layout(location = 2) in vec2 a_cell;
layout(location = 3) in vec4 a_uvLimits;
layout(location = 4) in vec4 a_color;
layout(location = 5) in vec4 a_tint;
layout(location = 6) in vec4 a_lengths;
layout(location = 7) in vec3 a_mixing;
layout(location = 8) in vec2 a_pixel;

uniform mat3 u_worldToClip;

out vec4 v_places;
out vec2 v_cell;
flat out vec4 v_uvLimits;
flat out vec4 v_color;
flat out vec4 v_tint;
flat out vec4 v_lengths;
flat out vec3 v_mixing;
flat out vec2 v_pixel;

void main() {
    v_places = a_places;
    v_cell = a_cell;
    v_uvLimits = a_uvLimits;
    v_color = a_color;
    v_tint = a_tint;
    v_lengths = a_lengths;
    v_mixing = a_mixing;
    v_pixel = a_pixel;
    gl_Position = vec4((u_worldToClip * vec3(a_position, 1.0)).xy, 0.0, 1.0);
}
