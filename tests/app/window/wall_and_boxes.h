#pragma once

#include "tests/support/shapes.h"

namespace lariat::test {

/// A red wall with a green box buried in it, and a blue box beside it.
inline SceneData wallAndBoxes() {
    SceneData scene;
    addObject(scene, "Wall", boxMesh({4, 4, 4}));
    addObject(scene, "Buried", boxMesh(Vec3(1.0)), Affine::translate({0, 0, -1}));
    addObject(scene, "Beside", boxMesh(Vec3(1.0)), Affine::translate({3.5, 0, -1}));
    for (int i = 0; i < 3; ++i) {
        scene.materials[i].colour = glm::vec4(unitAxis(i), 1);
    }
    return scene;
}

} // namespace lariat::test
