// Looks a face up in a FaceTexture.

const uint nearFaceBit = 0x80000000u; // on a face of the real mesh that a coarse one stands for

uint wordAt(usampler2D words, uint place) {
    return texelFetch(words, ivec2(place & 4095u, place >> 12), 0).r;
}

bool holdsFace(usampler2D faces, uvec2 idAndFace) {
    uint start = idAndFace.x != 0u && idAndFace.x < wordAt(faces, 0u) ? wordAt(faces, idAndFace.x) : 0u;
    uint face = idAndFace.y & ~nearFaceBit;
    return start != 0u && face >> 5 < wordAt(faces, start) &&
           (wordAt(faces, start + 1u + (face >> 5)) >> (face & 31u) & 1u) != 0u;
}
