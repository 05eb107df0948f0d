// A studio that turns with the camera, under a sky that does not: a key light, a fill, and two tall strips for metal to
// mirror. All is in the camera's coordinates, and linear.

uniform vec3 up;

const vec3 keyLight = vec3(-0.41, 0.58, 0.70);
const vec3 fillLight = vec3(0.80, -0.12, 0.59);

float diffuseLight(vec3 n) {
    return 0.62 * max(dot(n, keyLight), 0.0) + 0.16 * max(dot(n, fillLight), 0.0) + 0.22 + 0.12 * dot(n, up);
}

// Blur spreads a lamp out, and its light with it.
float lamp(float away, float size, float blur) {
    float narrowness = 1.0 / (size + blur);
    float t = away * narrowness;
    t *= t;
    return size * narrowness / (1.0 + t * t);
}

// What a surface of this roughness sees in direction r.
float mirrored(vec3 r, float roughness) {
    float blur = roughness * roughness;
    float height = dot(r, up);
    float sky = smoothstep(-1.0, 1.0, (height + 0.1) / (0.05 + 1.6 * blur));
    float room = mix(0.12 - 0.20 * min(height, 0.0), 0.70 - 0.25 * max(height, 0.0), sky);
    float strips = 1.3 * lamp(r.x + 0.62, 0.13, blur) + 0.8 * lamp(r.x - 0.80, 0.07, blur);
    return room + strips * (0.35 + 0.65 * sky) + 4.0 * lamp(1.0 - dot(r, keyLight), 0.035, 0.9 * blur);
}

// glTF's metallic-roughness model, with Schlick's Fresnel term held down by roughness.
vec3 light(vec3 albedo, float metallic, float roughness, vec3 n, vec3 v) {
    float facing = clamp(dot(n, v), 0.0, 1.0);
    float rim = (1.0 - facing) * (1.0 - facing);
    vec3 headOn = mix(vec3(0.04), albedo, metallic);
    vec3 share = headOn + max(1.0 - roughness - headOn, 0.0) * rim * rim * (1.0 - facing);
    return albedo * ((1.0 - metallic) * diffuseLight(n)) + share * mirrored(2.0 * facing * n - v, roughness);
}

// The same for what is no metal and is rough, whose sheen has no shape.
vec3 mattLight(vec3 albedo, vec3 n) {
    float diffuse = diffuseLight(n);
    return albedo * diffuse + 0.03 * diffuse;
}
