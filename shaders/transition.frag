// One frame of a scene transition: the sum of the old and new scenes, each offset and weighted, and a colour.

uniform sampler2D u_old;
uniform sampler2D u_new;
uniform vec2 u_pixel;
uniform vec2 u_oldOffset;
uniform vec2 u_newOffset;
uniform vec2 u_weights;
uniform vec4 u_color;

layout(location = 0) out vec4 o_color;

vec4 moved(sampler2D picture, vec2 offset) {
    vec2 place = gl_FragCoord.xy * u_pixel - offset;
    return floor(place) == vec2(0.0) ? textureLod(picture, place, 0.0) : vec4(0.0);
}

void main() {
    o_color = moved(u_old, u_oldOffset) * u_weights.x + moved(u_new, u_newOffset) * u_weights.y + u_color;
}
