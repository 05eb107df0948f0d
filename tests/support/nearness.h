#pragma once

#include "core/math/affine.h"

namespace lariat::test {

inline bool isAt(const Vec3& point, const Vec3& expected, double slack = 1e-6) {
    return glm::distance(point, expected) <= slack;
}

} // namespace lariat::test
