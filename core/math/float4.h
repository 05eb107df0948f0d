#pragma once

#include <array>
#include <cstring>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

namespace lariat {

/// Four floats worked on at once. GCC and Clang turn this into the vector instructions of any processor.
using Float4 = float __attribute__((vector_size(16)));

inline Float4 splat(float value) {
    return Float4{value, value, value, value};
}

inline Float4 min4(Float4 a, Float4 b) {
    return a < b ? a : b;
}

inline Float4 max4(Float4 a, Float4 b) {
    return a > b ? a : b;
}

/// Bit i is set where `a[i] < b[i]`.
inline unsigned lanesLess(Float4 a, Float4 b) {
#ifdef __SSE__
    return static_cast<unsigned>(_mm_movemask_ps(_mm_cmplt_ps(a, b)));
#else
    const auto less = a < b;
    return static_cast<unsigned>((less[0] & 1) | (less[1] & 2) | (less[2] & 4) | (less[3] & 8));
#endif
}

} // namespace lariat
