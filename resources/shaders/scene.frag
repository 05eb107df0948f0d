#include "face_set.glsl"
#include "studio.glsl"
#include "tone.glsl"
#ifdef MAPPED
#include "maps.glsl"
#endif

uniform vec3 emissive;
uniform bool xRay;
uniform bool blended; // otherwise the alpha of texels and vertices only cuts out
uniform float cutOutBelow;
uniform bool vertexAlpha;
uniform usampler2D onlyFaces;

flat in uint objectId;
#ifdef FACES
flat in uint face; // the first of this draw, or one that lies near
#endif
#if defined(COLOURED) || defined(CUT_OUT)
in vec4 vertexColour;
#endif
#ifdef GLASS
flat in float opacity; // or how strong a ghost is
#endif
#ifdef SURFACE
in vec3 viewNormal;
in vec3 toEye;
#ifndef MATT
flat in vec2 finish; // metallic, roughness
#endif
#ifdef NORMALS
flat in float bearsEdges;
#endif
#endif
#ifdef BACK_FACES
flat in float handedness;
#endif

#ifdef GLASS
layout(location = 0) out vec4 outColour;
layout(location = 1) out vec4 outWeight;
#else
#ifdef FACES
layout(location = 0) out uvec2 outId;
#else
layout(location = 0) out uint outId;
#endif
#ifdef COLOURED
layout(location = 1) out vec4 outColour;
#endif
#ifdef NORMALS
layout(location = 2) out vec4 outNormal;
#endif
#endif

#ifdef SURFACE
// `n` is the mesh's own normal, and `side` turns it to the eye.
vec3 lit(vec3 albedo, vec3 n, float side, vec3 v) {
#ifdef NORMAL_MAP
    n = bumped(n);
#endif
#ifdef MATT
    vec3 reflected = mattLight(albedo, n * side);
#else
    vec2 own = finish;
#ifdef FINISH_MAP
    own *= texture(finishMap, uvOf(1)).bg;
#endif
    vec3 reflected = light(albedo, own.x, own.y, n * side, v);
#endif
#ifdef OCCLUSION_MAP
    reflected *= mix(1.0, texture(occlusionMap, uvOf(3)).r, strengthOf(3));
#endif
    return reflected;
}
#endif

void main() {
#ifdef FACES
#ifdef REAL_FACES
    outId = uvec2(objectId, face + uint(gl_PrimitiveID));
#else
    outId = uvec2(objectId, face | nearFaceBit);
#endif
#ifdef ONLY_FACES
    if (!holdsFace(onlyFaces, outId)) {
        discard;
    }
#endif
#endif

#ifdef COLOURED
    vec4 colour = vertexColour;
#if defined(COLOUR_MAP) && !defined(OVERRIDDEN)
    colour *= texture(colourMap, uvOf(0));
#endif
#ifdef BACK_FACES
    colour.rgb = gl_FrontFacing == (handedness >= 0.0) ? vec3(0.16, 0.30, 0.75) : vec3(0.85, 0.08, 0.06);
#endif
    vec3 glow = emissive;
#ifdef EMISSIVE_MAP
    glow *= texture(emissiveMap, uvOf(4)).rgb;
#endif
    float grazing = 0.5;
    float shadable = 0.0; // how much of its light can be shut out
#ifdef SURFACE
    vec3 v = normalize(toEye);
    vec3 n = viewNormal * inversesqrt(max(dot(viewNormal, viewNormal), 1e-30));
    float side = dot(n, v) < 0.0 ? -1.0 : 1.0;
    grazing = 1.0 - abs(dot(n, v));
#ifndef UNLIT
    colour.rgb = lit(colour.rgb, n, side, v);
    shadable = 1.0 - min(glow.r + glow.g + glow.b, 1.0);
#endif
#endif
#if defined(PAPER) && defined(SURFACE)
    vec3 shown = vec3(1.0);
#elif defined(PAPER)
    vec3 shown = vec3(0.5);
#elif defined(UNLIT)
    vec3 shown = toScreenAsItIs(colour.rgb + glow);
#else
    vec3 shown = toScreen(colour.rgb + glow);
#endif
#endif

#ifdef CUT_OUT // after all that takes derivatives
    float solidity = vertexAlpha ? vertexColour.a : 1.0;
#ifdef COLOUR_MAP
    vec2 size = vec2(textureSize(colourMap, 0));
    solidity *= textureLod(colourMap, (floor(uvOf(0) * size) + 0.5) / size, 0.0).a; // the very texel that picking reads
#endif
    if (solidity < cutOutBelow) {
        discard;
    }
#endif

#ifdef GHOST
    float alpha = opacity * (0.22 + 0.3 * grazing * grazing);
    float weight = alpha * opacity; // so that a strong ghost keeps its colour among many faint ones
    outColour = vec4(shown * weight, alpha);
    outWeight = vec4(weight);
#elif defined(GLASS)
    float cover = max(blended ? opacity * colour.a : opacity, 0.05);
    float alpha = xRay ? 0.08 + 0.35 * grazing * grazing : mix(cover, 1.0, 0.4 * grazing * grazing * grazing);
    outColour = vec4(shown * alpha, alpha);
    outWeight = vec4(alpha);
#else
#ifndef FACES
    outId = objectId;
#endif
#ifdef COLOURED
    outColour = vec4(shown, mix(0.02, 1.0, shadable));
#endif
#if defined(NORMALS) && defined(SURFACE)
    outNormal = vec4(n * side * 0.5 + 0.5, bearsEdges);
#elif defined(NORMALS)
    outNormal = vec4(0.5, 0.5, 1.0, 0.0);
#endif
#endif
}
