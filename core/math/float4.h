#pragma once

#include <array>
#include <bit>
#include <cstring>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

namespace lariat {

/// Four floats worked on at once. GCC and Clang turn this into the vector instructions of any processor.
using Float4 = float __attribute__((vector_size(16)));

/// What comparing two gives: all bits of each lane where it holds.
using Int4 = int __attribute__((vector_size(16)));

inline Float4 splat(float value) {
    return Float4{value, value, value, value};
}

inline Float4 min4(Float4 a, Float4 b) {
    return a < b ? a : b;
}

inline Float4 max4(Float4 a, Float4 b) {
    return a > b ? a : b;
}

/// Bit i is set where lane i of a comparison holds.
inline unsigned lanesWhere(Int4 holds) {
#ifdef __SSE__
    return static_cast<unsigned>(_mm_movemask_ps(std::bit_cast<Float4>(holds)));
#else
    return static_cast<unsigned>((holds[0] & 1) | (holds[1] & 2) | (holds[2] & 4) | (holds[3] & 8));
#endif
}

} // namespace lariat
