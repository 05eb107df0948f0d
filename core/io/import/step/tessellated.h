#pragma once

#include "core/io/import/step/entities.h"

namespace lariat::step {

/// Whether it is one of AP242's faces or surfaces of triangles.
[[nodiscard]] bool isTriangulated(const Entity& item);

/// The triangles of such faces, whose lengths are in `unit` millimetres. A missing or damaged one is counted.
[[nodiscard]] FaceMesh readTriangulated(std::span<const std::optional<Entity>> faces, double unit);

} // namespace lariat::step
