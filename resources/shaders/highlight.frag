uniform sampler2D colours;
uniform usampler2D ids;
uniform usampler2D glassIds;
uniform usampler2D maskIds;
uniform usampler2D states; // by id: 1 selected, 2 selected if the drag ends now, 4 hovered, 8 struck
uniform sampler2D depths;
uniform sampler2D maskDepths;
uniform int width;
uniform float selectedTint;

out vec4 outColour;

const vec3 selected = vec3(1.0, 0.62, 0.13);
const vec3 adding = vec3(0.25, 0.85, 1.0);
const vec3 leaving = vec3(1.0, 0.30, 0.38);

uint stateOf(uint id) {
    return texelFetch(states, ivec2(id & 4095u, id >> 12), 0).r;
}

bool onEdge(usampler2D image, ivec2 at, uint id) {
    ivec2 low = max(at - width, 0);
    ivec2 high = min(at + width, textureSize(image, 0) - 1);
    return uvec4(texelFetch(image, ivec2(low.x, at.y), 0).r, texelFetch(image, ivec2(high.x, at.y), 0).r,
                 texelFetch(image, ivec2(at.x, low.y), 0).r, texelFetch(image, ivec2(at.x, high.y), 0).r) != uvec4(id);
}

vec3 lightUp(vec3 colour, usampler2D image, ivec2 at, float strength, inout bool lit) {
    uint id = texelFetch(image, at, 0).r;
    uint state = stateOf(id);
    if (state != 0u) {
        uint change = (state & 8u) != 0u ? 1u : state & 3u; // what is struck is as red as what leaves
        vec3 ink = change == 3u ? selected : (change == 2u ? adding : (change == 1u ? leaving : vec3(1.0)));
        float share = strength * (change == 3u ? selectedTint : (change == 0u ? 0.3 : 1.0));
        vec3 tinted = mix(colour, ink * (0.28 + 0.85 * dot(colour, vec3(0.33))), share);
        ink = state == 7u ? mix(ink, vec3(1.0), 0.6) : ink;
        colour = onEdge(image, at, id) ? ink : tinted;
        lit = true;
    }
    return colour;
}

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    vec3 colour = texelFetch(colours, at, 0).rgb;
    bool lit = false;
#ifdef STATES
    colour = lightUp(colour, ids, at, 0.68, lit);
#endif
#ifdef GLASS
    colour = lightUp(colour, glassIds, at, 0.25, lit);
#endif
#ifdef MASK
    uint covered = texelFetch(maskIds, at, 0).r;
    if (covered != 0u && !lit && texelFetch(maskDepths, at, 0).r == texelFetch(depths, at, 0).r) {
        colour = lightUp(colour, maskIds, at, 0.68, lit); // it lies in what covers it, as a fresh duplicate does
    } else if (covered != 0u && !lit) {
        colour = mix(colour, (stateOf(covered) & 1u) != 0u ? selected : adding, onEdge(maskIds, at, covered) ? 0.55 : 0.12);
    }
#endif
    outColour = vec4(colour, 1.0);
}
