uniform sampler2D depths;
uniform float coveredAlpha;

in vec4 ink;
out vec4 outColour;

void main() {
    bool covered = texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r > gl_FragCoord.z * 1.002 + 1e-7;
    outColour = vec4(ink.rgb, covered ? ink.a * coveredAlpha : ink.a);
}
