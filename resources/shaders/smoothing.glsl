// Smooths edges by blurring along them, after the idea of FXAA.
uniform sampler2D colours;

vec4 colourAt(vec2 place) {
    return textureLod(colours, place / vec2(textureSize(colours, 0)), 0.0);
}

// The colours at the four corners of the pixel whose centre is at `place`.
mat4 cornersOf(vec2 place) {
    return mat4(colourAt(place + 0.5), colourAt(place - 0.5), colourAt(place + vec2(0.5, -0.5)),
                colourAt(place + vec2(-0.5, 0.5)));
}

// `weights` make a brightness of a colour.
vec4 smoothed(vec2 place, mat4 corners, vec4 weights) {
    vec4 colour = texelFetch(colours, ivec2(place), 0);
    vec4 brightness = weights * corners;
    float rising = brightness.x - brightness.y;
    float falling = brightness.z - brightness.w;
    vec2 gradient = vec2(rising + falling, rising - falling);
    if (length(gradient) > 0.05) {
        // The nearer an edge is to level or upright, the longer its steps.
        vec2 along = normalize(vec2(-gradient.y, gradient.x));
        along *= min(0.5 / max(min(abs(along.x), abs(along.y)), 0.01), 1.6);
        colour = 0.3 * colour + 0.35 * (colourAt(place + along) + colourAt(place - along));
    }
    return colour;
}
