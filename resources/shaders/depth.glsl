uniform bool perspective;
uniform vec2 depthRange; // near and far

// How far in front of the eye a value of the depth buffer lies.
float distanceOf(float depth) {
    float span = depthRange.y - depthRange.x;
    return perspective ? depthRange.x / (depthRange.x + depth * span) * depthRange.y : depthRange.y - depth * span;
}
