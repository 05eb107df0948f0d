uniform sampler2D colours;
uniform usampler2D ids;
uniform usampler2D glassIds;
uniform usampler2D maskIds;
uniform usamplerBuffer states; // by id: 1 selected, 2 selected if the drag ends now, 4 hovered, 8 struck
uniform sampler2D depths;
uniform sampler2D maskDepths;
uniform int width;
uniform float selectedTint;

out vec4 outColour; // at leisure, its alpha marks what smooth.frag should look at

const vec3 selected = vec3(1.0, 0.62, 0.13);
const vec3 adding = vec3(0.25, 0.85, 1.0);
const vec3 leaving = vec3(1.0, 0.30, 0.38);
const float selectedWash = 0.7;

uint stateOf(uint id) {
    return texelFetch(states, int(id)).r;
}

// Left, right, below and above.
uvec4 idsAround(usampler2D image, ivec2 at, int reach) {
    ivec2 low = max(at - reach, 0);
    ivec2 high = min(at + reach, textureSize(image, 0) - 1);
    return uvec4(texelFetch(image, ivec2(low.x, at.y), 0).r, texelFetch(image, ivec2(high.x, at.y), 0).r,
                 texelFetch(image, ivec2(at.x, low.y), 0).r, texelFetch(image, ivec2(at.x, high.y), 0).r);
}

vec4 depthsAround(ivec2 at, int reach) {
    ivec2 low = max(at - reach, 0);
    ivec2 high = min(at + reach, textureSize(depths, 0) - 1);
    return vec4(texelFetch(depths, ivec2(low.x, at.y), 0).r, texelFetch(depths, ivec2(high.x, at.y), 0).r,
                texelFetch(depths, ivec2(at.x, low.y), 0).r, texelFetch(depths, ivec2(at.x, high.y), 0).r);
}

uvec4 statesOf(uvec4 around) {
    return uvec4(stateOf(around.x), stateOf(around.y), stateOf(around.z), stateOf(around.w));
}

// Pixels, one for each of the four directions.
struct Spots {
    uvec4 id;
    uvec4 state;
    uvec4 mask; // what the picture of the selection alone has there
    vec4 depth; // greater is nearer. Glass has none
};

Spots spotsAround(usampler2D image, bool solid, ivec2 at, int reach) {
    Spots spots = Spots(idsAround(image, at, reach), uvec4(0u), uvec4(0u), solid ? depthsAround(at, reach) : vec4(0.0));
    spots.state = statesOf(spots.id);
#ifdef MASK
    spots.mask = idsAround(maskIds, at, reach);
#endif
    return spots;
}

// 1 where the outline of a marked object at `here` runs between that and `next`, and 0 where the object only passes
// behind something: a line there would seem to be that other thing's. `back` lies on the far side of `here`.
vec4 outlines(uvec4 backId, vec4 backDepth, Spots here, Spots next) {
    // Depth is linear over a plane, so this is where the surface would be at `next`.
    vec4 slope = (here.depth - backDepth) * vec4(equal(backId, here.id));
    vec4 ends = step(next.depth, max(here.depth + slope, 0.0) + 0.1 * abs(slope) + 2e-6 * here.depth);
    ends = mix(ends, vec4(notEqual(next.mask, here.id)), equal(here.mask, here.id)); // the mask knows for certain
    vec4 nearer = step(next.depth, here.depth + 1.5 * abs(slope)); // at a crease, both are
    ends = mix(ends, nearer, notEqual(next.state, uvec4(0u)));
    return ends * vec4(notEqual(here.id, next.id)) * vec4(notEqual(here.state, uvec4(0u)));
}

// Where the surface falls away behind. It takes half the fetches of `outlines`, which is what a frame costs in software.
bool onSilhouette(ivec2 at) {
    float here = texelFetch(depths, at, 0).r;
    vec4 drops = here - depthsAround(at, width);
    return any(greaterThan(drops, 3.0 * max(-drops.yxwz, 0.0) + 0.004 * here));
}

bool anywhere(vec4 marks) {
    return marks != vec4(0.0);
}

// A wash that keeps the shading and some of the colour, within a line that is bright on one side and dark on the other,
// so that it shows on any colour.
vec4 lightUp(vec4 colour, usampler2D image, bool solid, ivec2 at, inout bool lit) {
#ifdef AT_LEISURE
    Spots here = spotsAround(image, solid, at, 0);
    Spots beside = spotsAround(image, solid, at, width);
    uint state = here.state.x;
    Spots next = beside;
    if (!solid) { // a pane ends at its frame
        next.state |= statesOf(idsAround(ids, at, width));
    }
    bool onLine = anywhere(outlines(beside.id.yxwz, beside.depth.yxwz, here, next));
#else
    uint id = texelFetch(image, at, 0).r;
    uint state = stateOf(id);
    bool onLine = state != 0u && (solid ? onSilhouette(at) : idsAround(image, at, width) != uvec4(id));
#endif
    uint change = (state & 8u) != 0u ? 1u : state & 3u; // what is struck is as red as what leaves
    vec3 ink = change == 3u ? selected : (change == 2u ? adding : (change == 1u ? leaving : vec3(1.0)));
    if (state != 0u) {
        float share = (solid ? 0.62 : 0.3) * (change == 3u ? selectedWash * selectedTint : (change == 0u ? 0.3 : 1.0));
        colour.rgb = mix(colour.rgb, ink * (0.30 + 0.90 * dot(colour.rgb, vec3(0.33))), share);
        ink = state == 7u ? mix(ink, vec3(1.0), 0.6) : ink;
    }
#ifdef AT_LEISURE
    Spots beyond = spotsAround(image, solid, at, 2 * width);
    // Among others like it, a small object has no room for the pale line.
    bool roomy = any(equal(beyond.id.xy, here.id.xy)) && any(equal(beyond.id.zw, here.id.zw));
    vec4 inner = outlines(beyond.id.yxwz, beyond.depth.yxwz, here, beyond);
    vec4 outer = outlines(beyond.id, beyond.depth, beside, here) * vec4(notEqual(beside.state & 11u, uvec4(0u)));
    if (change != 0u && anywhere(inner) && (roomy || beyond.state != here.state)) {
        colour = vec4(mix(ink, vec3(1.0), 0.7), 1.0);
    } else if (!lit && anywhere(outer)) {
        colour = vec4(colour.rgb * (state != 0u ? 0.5 : 0.2), 1.0);
    }
#endif
    lit = lit || state != 0u;
    return onLine ? vec4(ink, 1.0) : colour;
}

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    vec4 colour = texelFetch(colours, at, 0);
    bool lit = false;
#ifdef STATES
    colour = lightUp(colour, ids, true, at, lit);
#endif
#ifdef GLASS
    colour = lightUp(colour, glassIds, false, at, lit);
#endif
#ifdef MASK
    uint covered = texelFetch(maskIds, at, 0).r;
    if (covered != 0u && !lit) {
        // It may lie in what covers it, as a fresh duplicate does.
        bool flush = texelFetch(maskDepths, at, 0).r >= texelFetch(depths, at, 0).r;
        bool onEdge = idsAround(maskIds, at, width) != uvec4(covered);
        vec3 ink = (stateOf(covered) & 1u) != 0u ? selected : adding;
        vec3 washed = mix(colour.rgb, ink * (0.30 + 0.90 * dot(colour.rgb, vec3(0.33))), 0.62 * selectedWash * selectedTint);
        colour.rgb = flush ? (onEdge ? ink : washed) : mix(colour.rgb, ink, onEdge ? 0.55 : 0.0);
        colour.a = onEdge ? 1.0 : colour.a;
    }
#endif
#ifndef AT_LEISURE
    colour.a = 1.0;
#endif
    outColour = colour;
}
