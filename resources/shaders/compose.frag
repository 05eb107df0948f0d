#include "backdrop.glsl"
#include "depth.glsl"
#include "face_set.glsl"
#include "glass.glsl"

uniform sampler2D colours;
uniform usampler2D ids;
uniform sampler2D depths;

uniform mat3 axes; // half the view's width and height at depth 1, and forward
uniform vec3 eye;
uniform vec2 eyeInCells; // kept small, so that lines are exact far from the origin
uniform vec2 focus;      // the grid fades with the distance from here
uniform bool zUp;
uniform float spacing;
uniform float fineness;
uniform float reach;

in vec2 screen;
out vec4 outColour; // its alpha marks what smooth.frag should look at

float lineAt(vec2 away, vec2 pixel) {
    return max(1.0 - min(away.x / pixel.x, away.y / pixel.y), 0.0);
}

vec3 withGrid(vec3 colour, float depth) {
    vec3 aside = axes * vec3(screen, 0.0);
    vec3 origin = perspective ? vec3(0.0) : aside;
    vec3 direction = perspective ? aside + axes[2] : axes[2];
    float t = -(eye.y + origin.y) / direction.y;
    vec2 ground = origin.xz + direction.xz * t;
    vec2 cells = ground / spacing + eyeInCells;
    vec2 pixel = fwidth(cells) + 1e-9;

    bool seen = abs(direction.y) > 1e-5 && (t > 0.0 || !perspective) && (depth == 0.0 || t < distanceOf(depth) - 1e-3 * reach);

    float crowding = max(pixel.x, pixel.y);
    float fine = lineAt(abs(fract(cells + 0.5) - 0.5), pixel) * (0.04 + 0.08 * fineness) * max(1.0 - 4.0 * crowding, 0.0);
    float coarse = lineAt(abs(fract(cells * 0.1 + 0.5) - 0.5) * 10.0, pixel) * 0.17 * max(1.0 - 0.4 * crowding, 0.0);
    vec2 onAxis = max(1.0 - abs(ground + eye.xz) / (spacing * pixel), 0.0) * 0.6;
    vec3 plain = backdrop == 0 ? vec3(0.78, 0.82, 0.90) : vec3(0.16, 0.20, 0.28);
    vec3 second = zUp ? vec3(0.49, 0.80, 0.35) : vec3(0.34, 0.56, 0.95);
    vec3 ink = onAxis.y > 0.0 ? vec3(0.90, 0.36, 0.38) : (onAxis.x > 0.0 ? second : plain);
    float fade = max(1.0 - distance(ground, focus) / reach, 0.0);
    return seen ? mix(colour, ink, max(max(fine, coarse), max(onAxis.x, onAxis.y)) * fade) : colour;
}

uvec2 spotAt(ivec2 at) {
    return texelFetch(ids, clamp(at, ivec2(0), textureSize(ids, 0) - 1), 0).rg;
}

bool reachesFar(uvec2 spot, ivec2 at, ivec2 along) {
    ivec2 inside = at + 3 * along;
    return spotAt(inside) == spot && (spotAt(inside + 3 * along.yx) == spot || spotAt(inside - 3 * along.yx) == spot);
}

// Whether another face lies one step back, and either of the two is large enough for a line not to hide it.
bool startsFace(ivec2 at, ivec2 along) {
    uvec2 own = spotAt(at);
    uvec2 other = spotAt(at - along);
    return own.x == other.x && own.y != other.y && (own.y | other.y) < nearFaceBit &&
           (reachesFar(own, at, along) || reachesFar(other, at - along, -along));
}

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    float depth = texelFetch(depths, at, 0).r;
    vec3 colour = texelFetch(colours, at, 0).rgb;
#ifdef FINISHED
    float jagged = 0.0;
#else
    float jagged = 1.0;
    // A faint line where one object meets another tells apart parts of the same colour.
    ivec2 before = max(at - 1, 0);
    uvec2 beside = uvec2(texelFetch(ids, ivec2(before.x, at.y), 0).r, texelFetch(ids, ivec2(at.x, before.y), 0).r);
    bool seam = beside != uvec2(texelFetch(ids, at, 0).r) && min(beside.x, beside.y) != 0u;
    colour = depth > 0.0 ? colour * (seam ? 0.76 : 1.0) : backdropAt(screen.y * 0.5 + 0.5).rgb;
#endif
#ifdef FACES
    if (startsFace(at, ivec2(1, 0)) || startsFace(at, ivec2(0, 1))) {
        colour = dot(colour, vec3(0.33)) > 0.22 ? colour * 0.74 : colour + 0.12;
        jagged = 1.0;
    }
#endif
#ifdef GLASS
    vec4 glass = glassAt(at, depth > 0.0);
#else
    vec4 glass = vec4(0.0);
#endif
#ifndef FINISHED
    colour = mix(colour, glass.rgb, glass.a);
#endif
#ifdef GRID
    colour = mix(withGrid(colour, depth), colour, glass.a);
#endif
    outColour = vec4(colour, jagged);
}
