#pragma once

#include "core/io/import/ifc/shapes/profiles.h"

#include <functional>

namespace lariat::ifc {

enum class Ends {
    Capped, ///< a solid, unless its sections are open curves
    Joined, ///< a ring: the last section leads back to the first
    Open,
};

/// The surface through `count` sections, which `sectionAt` gives, each with the loops and corners of the first.
/// A solid or a ring faces outward.
[[nodiscard]] Polyhedron skin(std::size_t count, const std::function<Area(std::size_t)>& sectionAt, Ends ends,
                              ShapeContext& shaping);

/// `area` moved along `path`.
[[nodiscard]] Polyhedron prism(const Area& area, const Vec3& path, Ends ends, ShapeContext& shaping);

/// `from` turned about the z axis of `axis` by `angle` radians, while it changes into `to`, which has its corners.
[[nodiscard]] Polyhedron lathe(const Area& from, const Area& to, const Affine& axis, double angle, Ends ends,
                               ShapeContext& shaping);

/// The flat face inside the loops of `area`.
[[nodiscard]] Polyhedron sheet(const Area& area);

} // namespace lariat::ifc
