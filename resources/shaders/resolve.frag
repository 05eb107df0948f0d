// Makes one pixel of its samples, over the backdrop.
#include "backdrop.glsl"
#include "smoothing.glsl"

uniform ivec2 corner; // of the tile, in the result
uniform float height; // of the result

out vec4 outColour;

vec4 overBackdrop(vec2 place) {
    vec4 colour = smoothed(place, cornersOf(place), vec4(0.3, 0.59, 0.11, backdrop == 0 ? -0.15 : -1.0));
    return colour + backdropAt(gl_FragCoord.y / height) * (1.0 - colour.a);
}

void main() {
    vec2 place = gl_FragCoord.xy - vec2(corner);
#ifdef FOUR_SAMPLES
    place *= 2.0;
    outColour = 0.25 * (overBackdrop(place + 0.5) + overBackdrop(place - 0.5) + overBackdrop(place + vec2(0.5, -0.5)) +
                        overBackdrop(place + vec2(-0.5, 0.5)));
#else
    outColour = overBackdrop(place);
#endif
}
