// Adds occlusion, edges and glass to a drawing. The colour that it gives is multiplied by its alpha.
#include "glass.glsl"
#include "tile.glsl"

uniform sampler2D colours;
uniform usampler2D ids;
uniform usampler2D glassIds;
uniform sampler2D occlusion;
uniform float lineWidth; // in samples
uniform bool onLight;

out vec4 outColour;

const float creaseCosine = 0.87;

struct Sample {
    uint id;
    float depth;
    vec3 normal;
    float bearsEdges;
};

ivec2 within(ivec2 at) {
    return clamp(at, ivec2(0), textureSize(depths, 0) - 1);
}

Sample sampleAt(ivec2 at) {
    at = within(at);
    vec4 normal = texelFetch(normals, at, 0);
    float depth = texelFetch(depths, at, 0).r;
    return Sample(texelFetch(ids, at, 0).r, depth, normal.xyz * 2.0 - 1.0, depth > 0.0 ? normal.w : 1.0);
}

// The share of the light that reaches a surface.
float openness(ivec2 at, Sample own) {
    float distance = distanceOf(own.depth);
    float tolerance = pixelAt(distance) * (3.0 + 4.0 * length(own.normal.xy) / max(own.normal.z, 0.15));
    ivec2 last = textureSize(occlusion, 0) - 1;
    ivec2 first = at / samples - 2 + (at & (samples - 1));
    vec2 sum = vec2(0.0);
    for (int row = 0; row < (own.depth > 0.0 ? 4 : 0); ++row) {
        for (int column = 0; column < 4; ++column) {
            vec2 other = texelFetch(occlusion, clamp(first + ivec2(column, row), ivec2(0), last), 0).rg;
            sum += vec2(other.x, 1.0) * (abs(other.y - distance) < tolerance ? 1.0 : 0.01);
        }
    }
    return max(exp(-3.4 * sum.x / max(sum.y, 1e-3)), 0.16);
}

float edgeToward(Sample own, Sample other, bool steps) {
    bool differs = own.id != other.id || (own.depth > 0.0 && (steps || dot(own.normal, other.normal) < creaseCosine));
    return differs ? min(own.bearsEdges, other.bearsEdges) * (own.id != other.id || steps ? 1.0 : 0.75) : 0.0;
}

// On a flat surface the depth buffer changes evenly, so whatever else it does is a step.
float edgeAlong(ivec2 at, ivec2 along, Sample own, float leastStep) {
    Sample before = sampleAt(at - along);
    Sample after = sampleAt(at + along);
    vec2 rises = vec2(own.depth - before.depth, after.depth - own.depth);
    bool steps = abs(rises.x - rises.y) > leastStep + min(abs(rises.x), abs(rises.y));
    bool stepIsBefore = abs(rises.x) > abs(rises.y);
    return max(edgeToward(own, before, steps && stepIsBefore), edgeToward(own, after, steps && !stepIsBefore));
}

float edgeAt(ivec2 at, int reach, Sample own) {
    float distance = distanceOf(own.depth);
    float span = depthRange.y - depthRange.x;
    float depthPerLength = perspective ? depthRange.x / distance * (depthRange.y / span) / distance : 1.0 / span;
    float leastStep = 2.5 * float(reach) / float(samples) * pixelAt(distance) * depthPerLength + 1e-6 * own.depth;
    return max(edgeAlong(at, ivec2(reach, 0), own, leastStep), edgeAlong(at, ivec2(0, reach), own, leastStep));
}

bool isBorder(usampler2D image, ivec2 at, int reach) {
    return uvec4(texelFetch(image, within(at + ivec2(reach, 0)), 0).r, texelFetch(image, within(at - ivec2(reach, 0)), 0).r,
                 texelFetch(image, within(at + ivec2(0, reach)), 0).r, texelFetch(image, within(at - ivec2(0, reach)), 0).r) !=
           uvec4(texelFetch(image, at, 0).r);
}

bool leavesCap(ivec2 at, uint id) {
    at = within(at);
    return texelFetch(ids, at, 0).r != id || texelFetch(colours, at, 0).a > 0.0;
}

// A cap is hatched, one way or the other by its id, and has a heavier line around it.
vec3 asCap(vec3 colour, ivec2 at, Sample own) {
    vec2 place = vec2(at + corner * samples) / lineWidth;
    float across = (place.x + ((own.id & 1u) == 0u ? place.y : -place.y)) / (7.0 + float(own.id & 2u));
    float line = clamp(1.0 - abs(fract(across) - 0.5) * 7.0, 0.0, 1.0) * own.bearsEdges * own.bearsEdges;
    colour = dot(colour, vec3(0.33)) > 0.2 ? colour * (1.0 - 0.28 * line) : colour + 0.1 * line;
    int reach = max(1, int(lineWidth + 0.5));
    bool rim = leavesCap(at + ivec2(reach, 0), own.id) || leavesCap(at - ivec2(reach, 0), own.id) ||
               leavesCap(at + ivec2(0, reach), own.id) || leavesCap(at - ivec2(0, reach), own.id);
    return rim ? colour * (1.0 - 0.85 * own.bearsEdges) : colour;
}

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    Sample own = sampleAt(at);
    vec4 drawn = texelFetch(colours, at, 0);
    vec4 colour = own.depth > 0.0 ? vec4(drawn.rgb, 1.0) : vec4(0.0);
#ifdef OCCLUSION
    // The root, since the light was squared on its way here. A crowd of specks would only grow dim.
    colour.rgb *= sqrt(mix(1.0, openness(at, own), drawn.a * min(0.25 + 4.0 * own.bearsEdges, 1.0)));
#endif
#ifdef CAPS
    if (own.depth > 0.0 && drawn.a == 0.0) {
        colour.rgb = asCap(colour.rgb, at, own);
    }
#endif

    // A line lies on both sides of its edge, and is paler if it cannot be as thin as it should.
    int reach = max(1, int(0.5 * lineWidth + 0.5));
    float fullness = min(0.6 * lineWidth / float(reach), 1.0);
#ifdef EDGES
#ifdef PAPER
    colour = mix(colour, vec4(0.0, 0.0, 0.0, 1.0), fullness * min(1.2 * edgeAt(at, reach, own), 0.92));
#else
    colour = mix(colour, vec4(0.04, 0.04, 0.05, 1.0), 0.68 * fullness * edgeAt(at, reach, own));
#endif
#endif

#ifdef GLASS
    vec4 glass = glassAt(at, own.depth > 0.0);
    colour = mix(colour, vec4(glass.rgb, 1.0), glass.a);
#ifdef EDGES
    if (isBorder(glassIds, at, reach) && texelFetch(glassIds, at, 0).r != 0u) {
        colour = mix(colour, vec4(vec3(onLight || own.depth > 0.0 ? 0.1 : 0.7), 1.0), 0.25 * fullness);
    }
#endif
#endif
    outColour = colour;
}
