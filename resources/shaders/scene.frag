#include "face_set.glsl"

uniform vec4 baseColour;
uniform vec2 finish; // metallic, roughness
uniform vec3 emissive;
uniform vec3 up;
uniform bool xRay;
uniform sampler2D image;
uniform bool blended; // otherwise the alpha of texels and vertices only cuts out
uniform float cutOutBelow;
uniform bool vertexAlpha;
uniform int firstFace; // of this draw, or the one that all of it stands for
uniform usampler2D onlyFaces;

flat in uint objectId;
#ifdef NEAR_FACES
flat in uint nearFace;
#endif
#if defined(COLOURED) || defined(CUT_OUT)
in vec4 vertexColour;
#endif
#ifdef COATED
flat in vec4 coat; // in place of the material. Its alpha says how strong a ghost is
#endif
#ifdef COLOURED
#ifdef LIT
in vec3 viewNormal;
in vec3 toEye;
#endif
#endif
#ifdef BACK_FACES
flat in float handedness;
#endif
#ifdef TEXTURED
in vec2 uv;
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
#endif

// A studio that turns with the camera: a key light, a fill, and a sky.
vec3 light(vec3 albedo, vec3 n, vec3 v) {
    const vec3 key = vec3(-0.41, 0.58, 0.70);
    const vec3 fill = vec3(0.80, -0.12, 0.59);
    float diffuse = 0.72 * max(dot(n, key), 0.0) + 0.16 * max(dot(n, fill), 0.0) + 0.17 + 0.10 * dot(n, up);
    float sharpness = 2.0 / max(finish.y * finish.y * finish.y, 0.01);
    float glint = max(dot(n, normalize(key + v)), 0.0);
    glint = glint / (sharpness - sharpness * glint + glint);
    float sky = 0.3 + 0.5 * smoothstep(-0.4, 0.7, dot(reflect(-v, n), up));
    vec3 reflected = mix(vec3(0.04), albedo, 0.6 * finish.x) * (sky + glint * glint * (1.0 + 4.0 * (1.0 - finish.y)));
    return albedo * diffuse * (1.0 - 0.5 * finish.x) + reflected;
}

void main() {
#ifdef FACES
#ifdef REAL_FACES
    outId = uvec2(objectId, firstFace + gl_PrimitiveID);
#elif defined(NEAR_FACES)
    outId = uvec2(objectId, nearFace | nearFaceBit);
#else
    outId = uvec2(objectId, uint(firstFace) | nearFaceBit);
#endif
#ifdef ONLY_FACES
    if (!holdsFace(onlyFaces, outId)) {
        discard;
    }
#endif
#endif

#ifdef COATED
    vec4 colour = coat;
#elif defined(COLOURED)
    vec4 colour = baseColour * vertexColour;
#ifdef TEXTURED
    colour *= texture(image, uv);
#endif
#endif

#ifdef CUT_OUT
    float cover = vertexAlpha ? vertexColour.a : 1.0;
#ifdef TEXTURED
    vec2 size = vec2(textureSize(image, 0));
    cover *= textureLod(image, (floor(uv * size) + 0.5) / size, 0.0).a; // the very texel that picking reads
#endif
    if (cover < cutOutBelow) {
        discard;
    }
#endif

#ifdef COLOURED
    float grazing = 0.5;
#ifdef BACK_FACES
    colour.rgb = gl_FrontFacing == (handedness >= 0.0) ? vec3(0.16, 0.30, 0.75) : vec3(0.85, 0.08, 0.06);
#endif
#ifdef LIT
    vec3 v = normalize(toEye);
    vec3 n = viewNormal * inversesqrt(max(dot(viewNormal, viewNormal), 1e-30));
    grazing = 1.0 - abs(dot(n, v));
    colour.rgb = light(colour.rgb, dot(n, v) < 0.0 ? -n : n, v);
#endif
    vec3 shown = sqrt(clamp(colour.rgb + emissive, 0.0, 1.0));
#endif

#ifdef GHOST
    float alpha = coat.a * (0.22 + 0.3 * grazing * grazing);
    float weight = alpha * coat.a; // so that a strong ghost keeps its colour among many faint ones
    outColour = vec4(shown * weight, alpha);
    outWeight = vec4(weight);
#elif defined(GLASS)
    float opacity = blended ? colour.a : baseColour.a;
    float alpha = xRay ? 0.08 + 0.35 * grazing * grazing : mix(max(opacity, 0.05), 1.0, 0.4 * grazing * grazing * grazing);
    outColour = vec4(shown * alpha, alpha);
    outWeight = vec4(alpha);
#else
#ifndef FACES
    outId = objectId;
#endif
#ifdef COLOURED
    outColour = vec4(shown, 1.0);
#endif
#endif
}
