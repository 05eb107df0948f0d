// Draws slots as their meshes, their boxes or dots. Each lies in the cube of side 1 about the origin.
#include "eye_space.glsl"
#include "materials.glsl"

#if defined(BOXES) || defined(DOTS)
#define PROXIES
#else
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 colour;
layout(location = 3) in vec2 firstUv;
layout(location = 4) in vec2 secondUv;
layout(location = 5) in vec4 tangent;
layout(location = 6) in uvec2 tag; // its slot in the batch, and its face
#endif

// For each slot: three rows from its cube to the world, then the translation's low part, and its depth rank,
// whether it is a minor part, and its id.
uniform usamplerBuffer places;
uniform usamplerBuffer slotMaterials;
uniform usamplerBuffer members; // a bit for each slot that is drawn
uniform ivec2 first;            // slot and primitive
uniform int stride;             // slots to a dot

uniform float perspective;
uniform float pixelRatio;
uniform float pixelSize; // at depth 1
uniform float leastRank;
uniform vec2 finishFactor;
uniform vec4 section[6];

invariant gl_Position; // highlight.frag compares depths that two variants of this have drawn
flat out uint objectId;
#ifdef FACES
flat out uint face;
#endif
#ifdef SECTION
out float gl_ClipDistance[6];
#endif
#if defined(COLOURED) || defined(CUT_OUT)
out vec4 vertexColour; // times the material's colour, but for alpha
#endif
#ifdef GLASS
flat out float opacity; // or how strong a ghost is
#endif
#ifdef SURFACE
out vec3 viewNormal;
out vec3 toEye;
#ifndef MATT
flat out vec2 finish;
#endif
#ifdef NORMALS
flat out float bearsEdges;
#endif
#endif
#ifdef BACK_FACES
flat out float handedness;
#endif
#ifdef MAPPED
out vec4 uvs;
#endif
#ifdef NORMAL_MAP
out vec4 viewTangent;
out vec3 viewPlace;
#endif

float pixelAt(vec3 place) {
    return pixelSize * mix(1.0, max(abs(place.z), 1e-30), perspective);
}

// How much to add to the depth in clip space to lift a face along its normal by 1/128 of a pixel, which is twice what
// the rasteriser's grid of 1/256 can make it err by. It is linear over a plane, so it does not matter how that is divided.
float rankStep(vec3 place, vec3 n, float depth) {
    vec3 ray = mix(vec3(0.0, 0.0, -1.0), place, perspective);
    float height = max(abs(dot(n, ray)) * inversesqrt(max(dot(n, n), 1e-30)), length(ray) / 64.0 + 1e-30);
    float lift = -ray.z / height * pixelSize / (128.0 * pixelRatio);
    return lift * mix(projection[2].z, projection[3].z, perspective) + 4e-7 * abs(depth);
}

void main() {
#ifdef DOTS
    int slot = gl_VertexID * stride;
#elif defined(BOXES)
    int slot = gl_VertexID / 18;
#else
    int slot = first.x + gl_InstanceID + int(tag.x);
#endif
    mat3x4 rows = mat3x4(uintBitsToFloat(texelFetch(places, 4 * slot)), uintBitsToFloat(texelFetch(places, 4 * slot + 1)),
                         uintBitsToFloat(texelFetch(places, 4 * slot + 2)));
    uvec4 rest = texelFetch(places, 4 * slot + 3);
    uint id = rest.w & 0x07ffffffu;
    mat3 linear = toView * transpose(mat3(rows));
    vec3 centre = toView * fromEye(vec3(rows[0].w, rows[1].w, rows[2].w), uintBitsToFloat(rest.xyz));

    // Cofactors carry normals without an inverse. Scaled first, so that tiny and huge objects stay within a float.
    vec3 most = max(abs(linear[0]), max(abs(linear[1]), abs(linear[2])));
    float scale = max(max(most.x, most.y), max(most.z, 1e-30));
    mat3 m = linear / scale;
    mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    float mirror = dot(m[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    vec3 sides = vec3(length(m[0]), length(m[1]), length(m[2]));

#ifdef BOXES // the three sides that face the eye, each wound so that that is its front
    int corner = gl_VertexID - 18 * slot;
    int axis = corner / 6;
    corner -= 6 * axis;
    vec3 normal = vec3(equal(ivec3(axis), ivec3(0, 1, 2)));
    float side = dot(cofactors * normal, mix(vec3(0.0, 0.0, 1.0), -centre, perspective)) * mirror < 0.0 ? -1.0 : 1.0;
    vec2 across = vec2(0x16 >> corner & 1, 0x34 >> corner & 1) - 0.5;
    vec3 position = side * (0.5 * normal + across.x * normal.zxy) + across.y * normal.yzx;
#elif defined(DOTS)
    vec3 position = vec3(0.0);
    float area = dot(sides, sides.yzx) / 4.0; // on screen, for something that does not fill its box
    gl_PointSize = clamp(sqrt(float(stride) * area) * scale / pixelAt(centre), 1.0, 24.0) * pixelRatio;
#elif defined(POINTS)
    gl_PointSize = 2.0 * pixelRatio;
#endif
    vec3 place = linear * position + centre;
    gl_Position = projection * vec4(place, 1.0);
#ifdef RANKED
    gl_Position.z += max(float(rest.w >> 28), leastRank) * rankStep(place, cofactors * normal, gl_Position.z);
#endif
    uint drawn = texelFetch(members, slot >> 5).r >> uint(slot & 31);
#ifdef PROXIES
    drawn &= ~rest.w >> 27;
#endif
    if ((drawn & 1u) == 0u) {
        gl_Position = vec4(2.0, 2.0, 0.5, 1.0);
    }

    objectId = id + 1u;
#if defined(REAL_FACES)
    face = tag.y + uint(first.y);
#elif defined(FACES) && defined(PROXIES)
    face = 0u;
#elif defined(FACES) && defined(TRIANGLES)
    face = tag.y;
#elif defined(FACES)
    face = 0xffffffffu;
#endif
#ifdef SECTION
    float rounding = 5e-7 * (abs(place.x) + abs(place.y) + abs(place.z) + scale); // a face that lies in a side is kept
    for (int side = 0; side < 6; ++side) {
        gl_ClipDistance[side] = dot(section[side], vec4(place, 1.0)) + rounding;
    }
#endif

#ifdef PROXIES
    vec4 colour = vec4(1.0);
#endif
#ifdef COLOURED
    int material = int(texelFetch(slotMaterials, slot).r);
#ifdef OVERRIDDEN
    vec4 own = tintOf(int(id));
    vertexColour = vec4(own.rgb, colour.a);
#elif defined(PROXIES)
    vec4 own = meanColourOf(material);
    vertexColour = vec4(own.rgb, 1.0);
#else
    vec4 own = colourOf(material);
    vertexColour = vec4(own.rgb * colour.rgb, colour.a);
#endif
#ifdef DOTS // one of eight shades, as lit faces would have, in no order that the eye could find
    vertexColour.rgb *= 0.25 + 0.06 * float(id * 2654435761u >> 29);
#endif
#ifdef GLASS
    opacity = own.a;
#endif
#elif defined(CUT_OUT)
    vertexColour = colour;
#endif

#ifdef SURFACE
    viewNormal = cofactors * normal;
    toEye = mix(vec3(0.0, 0.0, 1.0), -place, perspective);
#ifndef MATT
    finish = finishOf(material) * finishFactor;
#endif
#ifdef NORMALS // lines around what is only a few pixels wide would leave nothing but lines
    float girth = max(min(sides.x, sides.y), min(max(sides.x, sides.y), sides.z)); // the middle one
    bearsEdges = smoothstep(-1.0, 14.0, girth * scale / pixelAt(place));
#endif
#ifdef NORMAL_MAP
    viewNormal *= mirror;
    viewTangent = vec4(m * tangent.xyz, tangent.w * mirror);
    viewPlace = place;
#endif
#endif
#ifdef BACK_FACES
    handedness = mirror;
#endif
#ifdef MAPPED
    uvs = vec4(firstUv, secondUv);
#endif
}
