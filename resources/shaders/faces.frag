// Copies an image of ids, with a stand-in wherever a face has a state of its own.
#include "face_set.glsl"

uniform usampler2D ids;
uniform usampler2D selectedFaces;
uniform usampler2D nextFaces;
uniform int hoveredId;
uniform int hoveredFace;
uniform int firstStandIn;

out uint outId;

void main() {
    uvec2 spot = texelFetch(ids, ivec2(gl_FragCoord.xy), 0).rg;
    uint state = holdsFace(selectedFaces, spot) ? 1u : 0u;
#ifdef PREVIEW
    state |= holdsFace(nextFaces, spot) ? 2u : 0u;
#else
    state *= 3u;
#endif
    state |= spot == uvec2(hoveredId, hoveredFace) ? 4u : 0u;
    outId = state != 0u ? uint(firstStandIn) + state : spot.x;
}
