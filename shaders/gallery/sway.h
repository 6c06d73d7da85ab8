// A plant in the wind. cocos2d-x 2: both stages are C strings, and the vertex stage works in the node's own space.
static const char* sway_vert = "\n\
attribute vec4 a_position;\n\
attribute vec4 a_color;\n\
attribute vec2 a_texCoord;\n\
varying vec4 v_fragmentColor;\n\
varying vec2 v_texCoord;\n\
uniform float u_lean; // how far the top moves, as a fraction of the height\n\
\n\
void main() {\n\
    float gust = sin(2.0 * CC_Time.y) + 0.3 * sin(4.7 * CC_Time.y);\n\
    gl_Position = CC_MVPMatrix * (a_position + vec4(u_lean * gust * a_position.y, 0.0, 0.0, 0.0));\n\
    v_fragmentColor = a_color;\n\
    v_texCoord = a_texCoord;\n\
}";

static const char* sway_frag = "\n\
varying vec4 v_fragmentColor;\n\
varying vec2 v_texCoord;\n\
uniform sampler2D CC_Texture0;\n\
\n\
void main() {\n\
    gl_FragColor = texture2D(CC_Texture0, v_texCoord) * v_fragmentColor;\n\
}";
