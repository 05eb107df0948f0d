#pragma once

#include "core/scene/scene_data.h"

namespace lariat::test {

// Ordinary scenes on which a simple algorithm goes wrong or slow. Their objects are numbered from 0.

/// Instances of one ball of radius 1, all at the origin, as a repeated paste leaves them.
[[nodiscard]] SceneData overlappingBalls(int count);

/// Long thin triangles on one diagonal, from near the origin to near (100, 100, 100), such as cables.
[[nodiscard]] SceneData slivers(int count);

/// Tiles of terrain of one size and one triangulation, a hundred to a row. No two are equal.
[[nodiscard]] SceneData terrainTiles(int count);

/// The ground, a crate that is shut in the next, and twenty crates in the open.
[[nodiscard]] SceneData cratesOnASite(double metres);

} // namespace lariat::test
