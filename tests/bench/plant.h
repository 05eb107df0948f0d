#pragma once

#include "core/scene/scene_data.h"
#include "core/spatial/region/query.h"

namespace lariat::bench {

struct PlantRecipe {
    int objects = 100'000;
    int meshes = 200;  ///< how many distinct ones the objects share
    bool flat = false; ///< every object under one parent, in place of rows and cells
};

/// The benchmark scene: a process plant of pipes, bends, rings, tanks and beams, a hundred to each cell of 20 metres.
/// Node 0 is its only model. The same recipe always gives the same plant.
[[nodiscard]] SceneData makePlant(const PlantRecipe& recipe);

/// Looks down across a plant of that many objects.
[[nodiscard]] Camera plantCamera(int objects);

/// What share of each side of the viewport a small, a medium and a large marquee cover.
inline constexpr std::array<double, 3> marqueeShares{0.03, 0.2, 0.6};

/// Twenty marquees of one size, around the middle of the viewport.
[[nodiscard]] std::vector<Rectangle> plantMarquees(double share, const Vec2& viewport);

} // namespace lariat::bench
