layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 colour;
layout(location = 3) in vec2 firstUv;
layout(location = 4) in vec2 secondUv;
layout(location = 5) in mat3x4 rows; // from mesh to camera coordinates
layout(location = 8) in uint id;
layout(location = 9) in vec4 tint;
layout(location = 10) in uint faceAtVertex;
layout(location = 11) in vec4 tangent;

uniform mat4 projection;
uniform float perspective;
uniform float pointSize;
uniform float pixelSize; // at depth 1
uniform vec3 extent;     // of the mesh
uniform vec4 section[6];

invariant gl_Position; // highlight.frag compares depths that two variants of this have drawn
flat out uint objectId;
#ifdef NEAR_FACES
flat out uint nearFace;
#endif
#ifdef SECTION
out float gl_ClipDistance[6];
#endif
#if defined(COLOURED) || defined(CUT_OUT)
out vec4 vertexColour;
#endif
#ifdef OVERRIDDEN
flat out vec4 overridingColour;
#endif
#ifdef SURFACE
out vec3 viewNormal;
out vec3 toEye;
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

void main() {
#ifdef SPLATS // they have no mesh: each stands at its instance's origin, and has its size in the matrix
    vec3 place = vec3(rows[0].w, rows[1].w, rows[2].w);
    gl_PointSize = rows[0].x;
#else
    vec3 place = vec4(position, 1.0) * rows;
#ifdef POINTS
    gl_PointSize = pointSize;
#endif
#endif
    gl_Position = projection * vec4(place, 1.0);
    objectId = id;
#ifdef NEAR_FACES
    nearFace = faceAtVertex;
#endif
#ifdef SECTION
    float rounding = 5e-7 * (abs(place.x) + abs(place.y) + abs(place.z)); // a face that lies in a side is kept
    for (int side = 0; side < 6; ++side) {
        gl_ClipDistance[side] = dot(section[side], vec4(place, 1.0)) + rounding;
    }
#endif
#if defined(COLOURED) && defined(SPLATS)
    vertexColour = tint;
#elif defined(COLOURED) || defined(CUT_OUT)
    vertexColour = vec4(colour.rgb * tint.rgb, colour.a);
#endif
#ifdef OVERRIDDEN
    overridingColour = tint;
#endif
#ifdef SURFACE
    // Cofactors carry normals without an inverse. Scaled first, so that tiny and huge objects stay within a float.
    float scales = length(rows[0].xyz) + length(rows[1].xyz) + length(rows[2].xyz);
    mat3 m = mat3(rows) / scales;
    viewNormal = normal * mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    toEye = mix(vec3(0.0, 0.0, 1.0), -place, perspective);
#ifdef NORMALS // lines around what is only a few pixels wide would leave nothing but lines
    vec3 sides = extent * sqrt(m[0] * m[0] + m[1] * m[1] + m[2] * m[2]);
    float girth = max(min(sides.x, sides.y), min(max(sides.x, sides.y), sides.z)); // the middle one
    float pixels = girth * scales / (pixelSize * mix(1.0, max(abs(place.z), 1e-30), perspective));
    bearsEdges = smoothstep(-1.0, 14.0, pixels);
#endif
#ifdef NORMAL_MAP
    float mirror = sign(determinant(m));
    viewNormal *= mirror;
    viewTangent = vec4(tangent.xyz * m, tangent.w * mirror);
    viewPlace = place;
#endif
#endif
#ifdef BACK_FACES
    handedness = determinant(mat3(rows));
#endif
#ifdef MAPPED
    uvs = vec4(firstUv, secondUv);
#endif
}
