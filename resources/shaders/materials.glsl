// What objects are drawn with.

uniform samplerBuffer materials; // three texels for each
uniform samplerBuffer tints;     // by id. One without alpha is none
uniform int tintCount;
uniform vec4 otherTint;

// With its opacity.
vec4 colourOf(int material) {
    return texelFetch(materials, 3 * material);
}

// Metallic, roughness.
vec2 finishOf(int material) {
    return texelFetch(materials, 3 * material + 1).xy;
}

// Its colour times that of its texture.
vec4 meanColourOf(int material) {
    return texelFetch(materials, 3 * material + 2);
}

vec4 tintOf(int id) {
    vec4 tint = id < tintCount ? texelFetch(tints, id) : vec4(0.0);
    return tint.a > 0.0 ? tint : otherTint;
}
