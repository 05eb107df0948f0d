#pragma once

#include "core/relations/pairing.h"

namespace lariat::relations {

using PieceTest = std::function<bool(const ConvexPolygon&)>;

[[nodiscard]] ConvexPolygon polygonOf(const Simplex& simplex);
[[nodiscard]] Vec3 centreOf(const ConvexPolygon& polygon);

/// Cuts from `polygon` all that is within `radius` of the body's primitives, and nothing that is further than √3 times
/// that. Calls `found` with the convex pieces that are left, until it returns true. Each lies wholly on one side of the
/// body's surface. The polygon must be a part of `whole`.
///
/// The work depends on the number of primitives nearby, and not on the size of the polygon or the radius.
bool anyClearPiece(const Pairing& pair, const Body& body, const Simplex& whole, const ConvexPolygon& polygon,
                   double radius, const PieceTest& found);

} // namespace lariat::relations
