// The vertex stage for a node with no material. Positions arrive in world space, so sprites can batch.
in vec4 a_position;
in vec4 a_color;
in vec2 a_texCoord;

uniform mat4 u_worldToClip;

out vec4 v_color;
out vec2 v_uv;

void main() {
    v_uv = a_texCoord;
    v_color = a_color;
    gl_Position = u_worldToClip * a_position;
}
