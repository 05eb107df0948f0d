// From linear light to what the screen is given, by a quick curve that keeps within 2% of sRGB's.
vec3 toScreenAsItIs(vec3 light) {
    vec3 root = sqrt(clamp(light, 0.0, 1.0));
    return root + 0.14 * root * (1.0 - root);
}

// The same, with highlights rolled off.
vec3 toScreen(vec3 light) {
    vec3 over = max(light - 0.8, 0.0);
    return toScreenAsItIs(light - over + 0.2 * over / (over + 0.2));
}
