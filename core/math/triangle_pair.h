#pragma once

#include "core/math/triangle.h"

// Tests of two triangles, either of which may be a line or a point.

namespace lariat {

/// The least distance between two things, and a point of each that are so far apart.
struct Gap {
    double length = infinity;
    Vec3 from{0.0};
    Vec3 to{0.0};
};

/// By corners against faces, and edges against edges (Ericson, Real-Time Collision Detection, 5.1.10). If the two are
/// more than `limit` apart, it may give any length above that.
[[nodiscard]] Gap closestPoints(const Triangle& a, const Triangle& b, double limit = infinity);

/// How far one must move to be clear of the other, by the separating axis theorem: at most zero if it is already, or if
/// neither has area. It stops at the first way out that is shorter than `least`.
[[nodiscard]] double penetrationDepth(const Triangle& a, const Triangle& b, double least);

/// How far `a` can move along `direction` before it last comes within `slack` of `b`; less than zero if it does not
/// after `least`. It is the separating axis test for moving shapes (Ericson, 5.5.8).
[[nodiscard]] double lastContact(const Triangle& a, const Vec3& direction, const Triangle& b, double slack,
                                 double least = 0);

} // namespace lariat
