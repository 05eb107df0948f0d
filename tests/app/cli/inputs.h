#pragma once

#include "tests/app/cli/program.h"
#include "tests/support/shapes.h"
#include "tests/support/showroom.h"
#include "tests/support/surfaces.h"

namespace lariat::test {

/// Left, Middle and Right are cubes of 2 m along x. Core lies inside Middle, and Ball, a model of its own, behind it.
inline SceneData row() {
    SceneData scene;
    const NodeId group = scene.add(Node{"Row"});
    const NodeId left = addObject(scene, "Left", boxMesh(Vec3(2.0)), Affine::translate({-3, 0, 0}), group);
    addObject(scene, "Middle", boxMesh(Vec3(2.0)), {}, group);
    addObject(scene, "Right", boxMesh(Vec3(2.0)), Affine::translate({3, 0, 0}), group);
    addObject(scene, "Core", boxMesh(Vec3(0.004)), {}, group);
    const NodeId ball = addObject(scene, "Ball", ballMesh(0.8), Affine::translate({0, 0, -4}));
    scene.sets.push_back({"Two of them", {left, ball}});
    return scene;
}

inline void putInputs(const Program& program) {
    program.save("row.lariat", {row()});
    const Camera behind{{0, 0, -20}, Vec3(0.0), {0, 1, 0}, 40, 10.8};
    program.save("viewed.lariat", {row(), {}, SavedView{behind, Box{Vec3(-9.0), {9, 9, -2}}}});
    program.save("room.lariat", {showroom(), {1}});
    program.put("cut.lariat", program.get("row.lariat").left(100));
    program.put("flat.obj", "mtllib gone.mtl\nv 0 0 0\nv 1000 0 0\nv 0 0 2000\nf 1 2 3\n");
}

} // namespace lariat::test
