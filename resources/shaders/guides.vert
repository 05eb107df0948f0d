#include "eye_space.glsl"

layout(location = 0) in vec3 high;
layout(location = 1) in vec3 low;
layout(location = 2) in vec4 colour;

uniform float pointSize;

invariant gl_Position; // so that no compiler adds the two parts of a place first
out vec4 ink;

void main() {
    gl_Position = projection * vec4(toView * fromEye(high, low), 1.0);
    gl_PointSize = pointSize;
    ink = colour;
}
