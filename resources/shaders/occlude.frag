// How much of the sky each pixel sees, and its distance. Neighbours look in different directions, in a pattern of four by
// four that ink.frag averages away.
#include "tile.glsl"

uniform sampler2D wholeDepths;
uniform vec2 wholeSize; // of the result

out vec4 outOcclusion;

const int looks = 12;
const float goldenAngle = 2.39996;

vec3 placeOf(vec2 pixel, float depth) {
    float distance = distanceOf(depth);
    return vec3((pixel - 0.5 * wholeSize) * pixelAt(distance), -distance);
}

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy) * samples;
    float depth = texelFetch(depths, at, 0).r;
    vec2 pixel = vec2(corner) + (vec2(at) + 0.5) / float(samples);
    vec3 place = placeOf(pixel, depth);
    vec3 normal = normalize(texelFetch(normals, at, 0).xyz * 2.0 - 1.0);

    float reach = 0.075 * sqrt(wholeSize.x * wholeSize.y);
    float perReach = 1.0 / (reach * pixelAt(-place.z));
    ivec2 cell = ivec2(pixel + 64.0) & 3;
    float turn = float(cell.x * 4 + cell.y) * goldenAngle;
    float start = (float(((cell.x + 2 * cell.y) & 3) * 4 + ((cell.y + 2 * cell.x) & 3 ^ cell.x >> 1)) + 0.5) / 16.0;
    vec2 direction = vec2(cos(turn), sin(turn));
    const mat2 onward = mat2(cos(goldenAngle), sin(goldenAngle), -sin(goldenAngle), cos(goldenAngle));
    vec2 texels = vec2(textureSize(wholeDepths, 0));

    float shut = 0.0;
    for (int look = 0; look < (depth > 0.0 ? looks : 0); ++look) {
        float share = (float(look) + start) / float(looks);
        vec2 texel = floor((pixel + direction * reach * (0.02 + share * share)) / wholeSize * texels);
        texel = clamp(texel, vec2(0.0), texels - 1.0);
        float other = texelFetch(wholeDepths, ivec2(texel), 0).r;
        vec3 toward = (placeOf((texel + 0.5) / texels * wholeSize, other) - place) * perReach;
        float squared = dot(toward, toward);
        float above = (dot(toward, normal) - 0.004) * inversesqrt(squared + 1e-9);
        shut += other > 0.0 ? max(above - 0.1, 0.0) / (1.0 + 0.35 * squared) : 0.0;
        direction = onward * direction;
    }
    outOcclusion = vec4(shut / float(looks), -place.z, 0.0, 0.0);
}
