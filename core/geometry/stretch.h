#pragma once

#include "core/geometry/affine.h"

namespace lariat {

/// No length grows by more than this under `linear`. Without shear it is the largest scale.
inline double largestStretch(const Mat3& linear) {
    const Mat3 products = glm::transpose(linear) * linear; // no row's sum is below its largest eigenvalue
    return std::sqrt(maxComponent(magnitudes(products[0]) + magnitudes(products[1]) + magnitudes(products[2])));
}

} // namespace lariat
