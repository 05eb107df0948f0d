// From the world to the camera's coordinates, in which floats need hold only what is near. See eye_space.h.

uniform vec3 eyeHigh;
uniform vec3 eyeLow;
uniform mat3 toView;
uniform mat4 projection;

vec3 fromEye(vec3 high, vec3 low) {
    return (high - eyeHigh) + (low - eyeLow);
}
