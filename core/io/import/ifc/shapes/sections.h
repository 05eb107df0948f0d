#pragma once

#include "core/io/import/ifc/shapes/profiles.h"

namespace lariat::ifc {

[[nodiscard]] Error unlikeSections();

/// For each piece of the profiles, that piece of each, with the same corners.
[[nodiscard]] std::vector<std::vector<Area>> matchedSections(const std::vector<Entity>& profiles,
                                                             ShapeContext& shaping);

/// `axes` with x and y slid along z into the plane with this normal: the cut through a prism at a mitre.
[[nodiscard]] Mat3 mitred(Mat3 axes, const Vec3& normal);

} // namespace lariat::ifc
