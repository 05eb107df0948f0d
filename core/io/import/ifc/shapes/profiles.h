#pragma once

#include "core/io/import/ifc/shapes/polyline.h"

namespace lariat::ifc {

/// The outline, and any hole, of an IfcParameterizedProfileDef before its position is applied. Throws for other types.
[[nodiscard]] std::vector<std::vector<Vec3>> parametricLoops(const Entity& profile, ShapeContext& shaping);

/// A circle about the origin, in the xy plane, and a second one if `inner` lies within it.
[[nodiscard]] std::vector<std::vector<Vec3>> ringLoops(double radius, double inner, ShapeContext& shaping);
/// A rectangle about the origin, in the xy plane, with corners rounded by `radius`.
[[nodiscard]] std::vector<Vec3> rectangleLoop(double width, double depth, double radius, ShapeContext& shaping);

/// One piece of a profile: an outline and its holes, wound against it, or else an open curve.
struct Area {
    std::vector<Vec3> points; ///< loop after loop; none repeats its first point
    std::vector<std::uint32_t> loopEnds;
    bool open = false;

    /// Of loops in the xy plane, the outline first. Holes without an area are dropped; such an outline throws.
    static Area inside(std::vector<std::vector<Vec3>> loops, const ShapeContext& shaping);
    /// An open curve, unless it ends where it starts.
    static Area along(std::vector<Vec3> points, const ShapeContext& shaping);

    [[nodiscard]] Area placed(const Affine& frame) const;
};

/// An IfcProfileDef, in the xy plane. It has one piece, or several if it is composite.
[[nodiscard]] std::vector<Area> profileOf(const Entity& profile, ShapeContext& shaping);

} // namespace lariat::ifc
