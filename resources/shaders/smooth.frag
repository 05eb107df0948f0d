// Smooths edges by blurring along them, after the idea of FXAA.
uniform sampler2D colours;

in vec2 screen;
out vec4 outColour;

float brightness(vec2 place) {
    return dot(textureLod(colours, place, 0.0).rgb, vec3(0.3, 0.59, 0.11));
}

void main() {
    vec2 pixel = 1.0 / vec2(textureSize(colours, 0));
    vec2 place = gl_FragCoord.xy * pixel;
    vec3 colour = texelFetch(colours, ivec2(gl_FragCoord.xy), 0).rgb;
    vec2 corner = 0.5 * pixel;
    float rising = brightness(place + corner) - brightness(place - corner);
    float falling = brightness(place + vec2(corner.x, -corner.y)) - brightness(place + vec2(-corner.x, corner.y));
    vec2 gradient = vec2(rising + falling, rising - falling);
    if (length(gradient) > 0.05) {
        // The nearer an edge is to level or upright, the longer its steps.
        vec2 along = normalize(vec2(-gradient.y, gradient.x));
        along *= min(0.5 / max(min(abs(along.x), abs(along.y)), 0.01), 1.6) * pixel;
        colour = 0.3 * colour + 0.35 * (textureLod(colours, place + along, 0.0).rgb + textureLod(colours, place - along, 0.0).rgb);
    }
    outColour = vec4(colour, 1.0);
}
