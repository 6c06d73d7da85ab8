// The three passes of an anti-aliased clip. Pixel coordinates start at the lower left of the clipped area.
const int SAVE = 0;    // before the children are drawn: copy the backdrop, times the fraction that is clipped away
const int WEIGH = 1;   // after they are drawn: multiply the destination by the fraction that is kept
const int RESTORE = 2; // then add the saved copy

uniform int u_pass;
uniform sampler2D u_source; // the destination for SAVE, and the saved copy for RESTORE
uniform sampler2D u_stencil;
uniform bool u_hasStencil;
uniform bool u_isInverted;
uniform ivec2 u_origin;     // where the area starts in the destination
uniform mat3 u_pixelToBox;  // maps the clip's rectangle to the unit square

layout(location = 0) out vec4 o_color;

float boxCoverage(ivec2 pixel) {
    vec2 place = (u_pixelToBox * vec3(vec2(pixel) + 0.5, 1.0)).xy;
    vec2 across = u_pixelToBox[0].xy, up = u_pixelToBox[1].xy;
    vec2 onePixel = sqrt(across * across + up * up);
    vec2 covered = clamp(place / onePixel + 0.5, 0.0, 1.0) - clamp((place - 1.0) / onePixel + 0.5, 0.0, 1.0);
    return covered.x * covered.y;
}

float membersShare(ivec2 pixel) {
    float inside = u_hasStencil ? texelFetch(u_stencil, pixel, 0).a : boxCoverage(pixel);
    return u_isInverted ? 1.0 - inside : inside;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    if (u_pass == SAVE) {
        o_color = texelFetch(u_source, pixel + u_origin, 0) * (1.0 - membersShare(pixel));
    } else if (u_pass == WEIGH) {
        o_color = vec4(membersShare(pixel - u_origin));
    } else {
        o_color = texelFetch(u_source, pixel - u_origin, 0);
    }
}
