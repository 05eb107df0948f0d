// What the passes of the PostProcessor know of the tile that they work on.
#include "depth.glsl"

uniform sampler2D depths;
uniform sampler2D normals;
uniform float pixelSize; // of the result, at distance 1
uniform ivec2 corner;    // of the tile, in the result
uniform int samples;     // along each side of a pixel of the result

float pixelAt(float distance) {
    return perspective ? pixelSize * distance : pixelSize;
}
