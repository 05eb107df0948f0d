uniform sampler2D colours;
uniform usampler2D ids;
uniform bool xRay;

flat in uint objectId;
flat in vec4 shown;
flat in vec4 facing;

#ifdef GLASS
layout(location = 0) out vec4 outColour;
layout(location = 1) out vec4 outWeight;
#elif defined(FACES)
layout(location = 0) out uvec2 outId;
#else
layout(location = 0) out uint outId;
#endif
#ifdef SOLID
layout(location = 1) out vec4 outColour;
#endif
#ifdef NORMALS
layout(location = 2) out vec4 outNormal;
#endif

void main() {
#ifdef BEHIND_SOLID_CAPS
    ivec2 at = ivec2(gl_FragCoord.xy);
    if (texelFetch(ids, at, 0).r != 0u && texelFetch(colours, at, 0).a == 0.0) {
        discard;
    }
#endif
#ifdef GLASS
    float alpha = xRay ? 0.5 : max(shown.a, 0.3);
    outColour = vec4(shown.rgb * alpha, alpha);
    outWeight = vec4(alpha);
#elif defined(FACES)
    outId = uvec2(objectId, 0xffffffffu);
#else
    outId = objectId;
#endif
#ifdef SOLID
    outColour = vec4(shown.rgb, 0.0);
#endif
#ifdef NORMALS
    outNormal = facing;
#endif
}
