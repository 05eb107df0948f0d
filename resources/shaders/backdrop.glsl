uniform int backdrop; // 0 dark, 1 light, 2 none

// `height` runs from 0 at the foot of the picture to 1. The colour is multiplied by its alpha.
vec4 backdropAt(float height) {
    vec3 dark = mix(vec3(0.105, 0.113, 0.133), vec3(0.185, 0.200, 0.235), height);
    return backdrop == 0 ? vec4(dark, 1.0) : vec4(backdrop == 1 ? 1.0 : 0.0);
}
