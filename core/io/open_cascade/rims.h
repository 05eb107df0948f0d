#pragma once

#include "core/io/import/step/model.h"

#include <TopoDS_Face.hxx>
#include <gp_XYZ.hxx>

// Faces that are meshed from their rims, where Open CASCADE's mesher fails or is too slow.

namespace lariat::step {

inline Vec3 toVec3(const gp_XYZ& xyz) {
    return {xyz.X(), xyz.Y(), xyz.Z()};
}

/// A flat face with so many holes that Open CASCADE, whose time is quadratic in them, should neither mend nor mesh it.
[[nodiscard]] bool isPerforated(const TopoDS_Shape& face);
/// The other faces of a shape, as a compound. The shape itself if that is all of them.
[[nodiscard]] TopoDS_Shape withoutPerforated(const TopoDS_Shape& shape);

/// Whether it has triangles, and they end exactly at its edges.
[[nodiscard]] bool isMeshedToItsRim(const TopoDS_Face& face);

/// Adds triangles that meet those which the face's neighbours have. Returns false if it has no rim.
bool meshFromRim(const TopoDS_Face& face, std::uint32_t tag, double deflection, double angle, FaceMesh& facets);

} // namespace lariat::step
