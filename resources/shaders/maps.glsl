// A material's textures.

uniform sampler2D colourMap;
uniform sampler2D finishMap;
uniform sampler2D normalMap;
uniform sampler2D occlusionMap;
uniform sampler2D emissiveMap;
// For each of those in turn, the two rows of its transform. Beside them are its set of coordinates and its strength.
uniform vec4 layouts[10];

in vec4 uvs;

vec2 uvOf(int slot) {
    vec3 uv = vec3(layouts[2 * slot].w > 0.5 ? uvs.zw : uvs.xy, 1.0);
    return vec2(dot(layouts[2 * slot].xyz, uv), dot(layouts[2 * slot + 1].xyz, uv));
}

float strengthOf(int slot) {
    return layouts[2 * slot + 1].w;
}

#ifdef NORMAL_MAP
in vec4 viewTangent;
in vec3 viewPlace;

vec3 unitOrNothing(vec3 v) {
    v /= max(max(abs(v.x), abs(v.y)), max(abs(v.z), 1e-30));
    return v * inversesqrt(max(dot(v, v), 1e-6));
}

// `n` is the outward normal. Without tangents of the mesh's own, the map's x runs along u, and its y against v.
vec3 bumped(vec3 n) {
    vec2 uv = uvOf(2);
    vec3 bump = (texture(normalMap, uv).xyz * 255.0 - 128.0) / 127.0 * vec3(vec2(strengthOf(2)), 1.0);
    vec2 uvRight = dFdx(uv);
    vec2 uvUp = dFdy(uv);
    float winding = sign(uvRight.x * uvUp.y - uvRight.y * uvUp.x);
    vec3 alongU = (dFdx(viewPlace) * uvUp.y - dFdy(viewPlace) * uvRight.y) * winding;
    vec3 alongV = (dFdy(viewPlace) * uvRight.x - dFdx(viewPlace) * uvUp.x) * winding;
    bool given = abs(viewTangent.w) > 0.5;
    vec3 tangent = unitOrNothing(given ? viewTangent.xyz : alongU);
    tangent = unitOrNothing(tangent - n * dot(n, tangent));
    vec3 across = cross(n, tangent);
    across *= given ? sign(viewTangent.w) : -sign(dot(across, alongV));
    return unitOrNothing(tangent * bump.x + across * bump.y + n * bump.z);
}
#endif
