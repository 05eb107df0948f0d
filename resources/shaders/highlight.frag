uniform sampler2D colours;
uniform usampler2D ids;
uniform usampler2D glassIds;
uniform usampler2D maskIds;
uniform usampler2D states; // by id: 1 selected, 2 selected if the drag ends now, 4 hovered, 8 struck
uniform sampler2D depths;
uniform sampler2D maskDepths;
uniform int width;
uniform float selectedTint;

out vec4 outColour; // at leisure, its alpha marks what smooth.frag should look at

const vec3 selected = vec3(1.0, 0.62, 0.13);
const vec3 adding = vec3(0.25, 0.85, 1.0);
const vec3 leaving = vec3(1.0, 0.30, 0.38);

uint stateOf(uint id) {
    return texelFetch(states, ivec2(id & 4095u, id >> 12), 0).r;
}

uvec4 idsAround(usampler2D image, ivec2 at, int reach) {
    ivec2 low = max(at - reach, 0);
    ivec2 high = min(at + reach, textureSize(image, 0) - 1);
    return uvec4(texelFetch(image, ivec2(low.x, at.y), 0).r, texelFetch(image, ivec2(high.x, at.y), 0).r,
                 texelFetch(image, ivec2(at.x, low.y), 0).r, texelFetch(image, ivec2(at.x, high.y), 0).r);
}

uvec4 statesOf(uvec4 around) {
    return uvec4(stateOf(around.x), stateOf(around.y), stateOf(around.z), stateOf(around.w));
}

// A wash that keeps the shading and some of the colour, within a line that is bright on one side and dark on the other,
// so that it shows on any colour.
vec4 lightUp(vec4 colour, usampler2D image, ivec2 at, float strength, inout bool lit) {
    uint id = texelFetch(image, at, 0).r;
    uint state = stateOf(id);
    uvec4 around = idsAround(image, at, width);
#ifdef AT_LEISURE
    uvec4 beside = statesOf(around);
    uvec4 beyond = statesOf(idsAround(image, at, 2 * width));
#endif
    if (state != 0u) {
        uint change = (state & 8u) != 0u ? 1u : state & 3u; // what is struck is as red as what leaves
        vec3 ink = change == 3u ? selected : (change == 2u ? adding : (change == 1u ? leaving : vec3(1.0)));
        float share = strength * (change == 3u ? 0.55 * selectedTint : (change == 0u ? 0.3 : 1.0));
        colour.rgb = mix(colour.rgb, ink * (0.30 + 0.90 * dot(colour.rgb, vec3(0.33))), share);
        ink = state == 7u ? mix(ink, vec3(1.0), 0.6) : ink;
#ifdef AT_LEISURE
        if (beside != uvec4(state)) {
            colour = vec4(ink, 1.0);
        } else if (beyond != uvec4(state) && change != 0u) {
            colour = vec4(mix(ink, vec3(1.0), 0.7), 1.0);
        } else if (around != uvec4(id)) {
            colour = vec4(mix(colour.rgb, ink, 0.4), 1.0);
        }
#else
        colour.rgb = around != uvec4(id) ? ink : colour.rgb;
#endif
        lit = true;
    }
#ifdef AT_LEISURE
    if (!lit && ((beside.x | beside.y | beside.z | beside.w) & 11u) != 0u) {
        colour = vec4(colour.rgb * 0.2, 1.0);
    }
#endif
    return colour;
}

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    vec4 colour = texelFetch(colours, at, 0);
    bool lit = false;
#ifdef STATES
    colour = lightUp(colour, ids, at, 0.62, lit);
#endif
#ifdef GLASS
    colour = lightUp(colour, glassIds, at, 0.3, lit);
#endif
#ifdef MASK
    uint covered = texelFetch(maskIds, at, 0).r;
    if (covered != 0u && !lit) {
        // It may lie in what covers it, as a fresh duplicate does.
        bool flush = texelFetch(maskDepths, at, 0).r == texelFetch(depths, at, 0).r;
        bool onEdge = idsAround(maskIds, at, width) != uvec4(covered);
        vec3 ink = (stateOf(covered) & 1u) != 0u ? selected : adding;
        vec3 washed = mix(colour.rgb, ink * (0.30 + 0.90 * dot(colour.rgb, vec3(0.33))), 0.62 * 0.55 * selectedTint);
        colour.rgb = flush ? (onEdge ? ink : washed) : mix(colour.rgb, ink, onEdge ? 0.55 : 0.1);
        colour.a = onEdge ? 1.0 : colour.a;
    }
#endif
#ifndef AT_LEISURE
    colour.a = 1.0;
#endif
    outColour = colour;
}
