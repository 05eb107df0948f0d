#pragma once

#include "core/document/edit.h"
#include "core/spatial/region/query.h"
#include "tests/support/random.h"

namespace lariat::test {

/// Groups and objects within some ten metres of `centre`: triangles, lines and points, cut-outs, hidden and locked
/// nodes, exact duplicates, and transforms that shear, mirror and flatten.
[[nodiscard]] SceneData randomScene(Random& random, int nodeCount, const Vec3& centre = Vec3(0.0));

/// Puts markers into the groups of such a scene, and makes storeys of some of those.
void addMarkers(Random& random, SceneData& scene, const Vec3& centre);

/// Inside or outside such a scene, rolled, of either projection, and often with planes that cut through it.
[[nodiscard]] Camera randomCamera(Random& random, const Vec3& centre = Vec3(0.0));

enum class RegionKind { Rectangle, Concave, SelfCrossing, OnGrid, Circle, Stroke };
inline constexpr int regionKindCount = 6;

/// Of any size, and often partly off the screen.
[[nodiscard]] Region randomRegion(Random& random, RegionKind kind, const Vec2& screen);

/// Any operation on random nodes. Throws `Error` where the operation would.
[[nodiscard]] Edit randomEdit(Random& random, const Scene& scene);

/// Where two scenes first differ, or nothing if they store exactly the same.
[[nodiscard]] QString differenceBetween(const SceneData& a, const SceneData& b);

} // namespace lariat::test
