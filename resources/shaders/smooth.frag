// Smooths the pixels whose alpha says that they may be jagged, and those beside them.
#include "smoothing.glsl"

out vec4 outColour;

void main() {
    mat4 corners = cornersOf(gl_FragCoord.xy);
    bool jagged = corners[0].a + corners[1].a + corners[2].a + corners[3].a > 0.0;
    outColour = vec4(smoothed(gl_FragCoord.xy, corners, jagged ? vec4(0.3, 0.59, 0.11, 0.0) : vec4(0.0)).rgb, 1.0);
}
