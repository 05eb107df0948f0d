#pragma once

#include "core/io/import/ifc/alignments/route.h"
#include "core/io/import/part21/file.h"

#include <unordered_map>

namespace lariat::ifc {

/// A list of two or three numbers.
[[nodiscard]] Vec3 coordinatesOf(const Value& list);
/// An IfcCartesianPoint, or the point of an IfcVertexPoint.
[[nodiscard]] Vec3 pointOf(const Entity& point);
/// The points of an IfcCartesianPointList2D or 3D.
[[nodiscard]] std::vector<Vec3> pointListOf(const Entity& list);
/// An IfcDirection at length one, or `fallback` if it is unset or has no length.
[[nodiscard]] Vec3 directionOr(const Value& direction, const Vec3& fallback);

/// Right-handed unit axes, with the given z, and an x as near to `x` as can be.
[[nodiscard]] Mat3 axesAlong(const Vec3& z, const Vec3& x);
/// An IfcAxis2Placement2D or 3D, or an IfcAxis1Placement, whose axis becomes z. The identity if it is unset.
[[nodiscard]] Affine frameOf(const Value& placement);
/// An IfcCartesianTransformationOperator, which may scale and mirror. The identity if it is unset.
[[nodiscard]] Affine operatorOf(const Value& transformation);

/// Where products stand in the world. It remembers the placements that they share, so it serves one thread.
class Placements {
public:
    explicit Placements(const part21::File& file);

    /// Of an IfcObjectPlacement. The identity if it is unset.
    Affine world(const Value& placement, ShapeContext& shaping);
    /// Of an IfcGridPlacement, if one has its axes.
    [[nodiscard]] std::optional<Entity> gridOf(const Entity& placement) const;

private:
    Affine onRoute(const Entity& placement, ShapeContext& shaping);
    Affine onGrid(const Entity& placement, ShapeContext& shaping);

    std::unordered_map<std::uint32_t, Affine> known_;
    std::unordered_map<std::uint32_t, Entity> gridOfAxis_;
    std::unordered_map<std::uint32_t, Route> routes_; ///< by curve
};

} // namespace lariat::ifc
