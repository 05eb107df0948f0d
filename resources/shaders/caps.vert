#include "eye_space.glsl"
#include "materials.glsl"
#include "tone.glsl"

layout(location = 0) in vec3 high;
layout(location = 1) in vec3 low;
layout(location = 2) in vec4 vertexColour;
layout(location = 3) in float size; // of the solid
layout(location = 4) in uvec3 tag;  // its object, material and side

uniform vec4 normals[6];
uniform float perspective;
uniform float pixelSize; // at depth 1

invariant gl_Position;
flat out uint objectId;
flat out vec4 shown;
flat out vec4 facing;

void main() {
    vec3 place = toView * fromEye(high, low);
    vec3 normal = normals[tag.z].xyz;
    float pixels = size / (pixelSize * mix(1.0, max(abs(place.z), 1e-30), perspective));
    gl_Position = projection * vec4(place, 1.0);
    objectId = tag.x + 1u;
    facing = vec4(normal * 0.5 + 0.5, mix(0.2, 1.0, smoothstep(4.0, 24.0, pixels)));
#ifdef PAPER
    shown = vec4(vec3(0.72), 1.0);
#else // deeper than any lit face of that colour, and the paler it is, the more so
    vec4 tint = tintOf(int(tag.x));
    vec4 colour = tint.a > 0.0 ? tint : min(meanColourOf(int(tag.y)) * vec4(vertexColour.rgb, 1.0), 1.0);
    float paleness = min(colour.r, min(colour.g, colour.b));
    float shade = mix(0.50, 0.10, sqrt(paleness)) * (0.9 + 0.2 * dot(normal, vec3(-0.41, 0.58, 0.70)));
    shown = vec4(toScreen(colour.rgb * shade + 0.012), colour.a);
#endif
}
