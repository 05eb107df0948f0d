#include "tone.glsl"

layout(location = 0) in vec3 position; // in camera coordinates
layout(location = 1) in vec4 colour;
layout(location = 2) in vec4 normal;
layout(location = 3) in uint id;

uniform mat4 projection;

invariant gl_Position;
flat out uint objectId;
flat out vec4 shown;
flat out vec4 facing;

void main() {
    gl_Position = projection * vec4(position, 1.0);
    objectId = id;
    facing = vec4(normal.xyz * 0.5 + 0.5, normal.w);
#ifdef PAPER
    shown = vec4(vec3(0.72), 1.0);
#else // deeper than any lit face of that colour, and the paler it is, the more so
    float paleness = min(colour.r, min(colour.g, colour.b));
    float shade = mix(0.50, 0.10, sqrt(paleness)) * (0.9 + 0.2 * dot(normal.xyz, vec3(-0.41, 0.58, 0.70)));
    shown = vec4(toScreen(colour.rgb * shade + 0.012), colour.a);
#endif
}
