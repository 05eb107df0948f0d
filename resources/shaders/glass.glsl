uniform sampler2D glassColours;
uniform sampler2D glassWeights;

// The colour of the glass at a pixel, and in alpha how much it covers.
vec4 glassAt(ivec2 at, bool beforeSomething) {
    vec4 glass = texelFetch(glassColours, at, 0);
#ifdef GHOSTS // layers add up ever more slowly, so that this much of what lies behind always gets through
    float clear = beforeSomething ? 0.6 : 0.3;
    glass.a = mix(clear, 1.0, pow(glass.a, 1.0 / (1.0 - clear)));
#endif
    return vec4(glass.rgb / max(texelFetch(glassWeights, at, 0).r, 1e-4), 1.0 - glass.a);
}
