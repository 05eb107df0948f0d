#include "tests/support/awkward.h"

#include "tests/support/random.h"
#include "tests/support/shapes.h"
#include "tests/support/surfaces.h"

namespace lariat::test {

SceneData overlappingBalls(int count) {
    SceneData scene;
    const Node ball = scene.node(addObject(scene, "Ball", ballMesh(1)));
    for (int i = 1; i < count; ++i) {
        scene.add(ball);
    }
    return scene;
}

SceneData slivers(int count) {
    Random random(1);
    SceneData scene;
    for (int i = 0; i < count; ++i) {
        const Vec3 start = random.point(2.5);
        const Vec3 end = random.point(2.5) + 100.0;
        MeshData mesh;
        mesh.positions = {start, end, end + Vec3(0.05, 0, 0)};
        mesh.indices = {0, 1, 2};
        mesh.closePart(Primitive::Triangles);
        addObject(scene, "Cable", std::move(mesh));
    }
    return scene;
}

SceneData terrainTiles(int count) {
    Random random(1);
    SceneData scene;
    for (int i = 0; i < count; ++i) {
        MeshData mesh = sheetMesh(1, 4, 4);
        for (glm::vec3& position : mesh.positions) {
            position = {position.y, random.between(0, 0.01), position.x};
        }
        const auto [row, column] = std::div(i, 100);
        addObject(scene, "Tile", std::move(mesh), Affine::translate({column, 0, row}));
    }
    return scene;
}

SceneData cratesOnASite(double metres) {
    SceneData scene;
    const MeshId box = scene.meshIds[addObject(scene, "Ground", boxMesh(Vec3(1.0)),
                                               Affine::translate({0, -1, 0}) * Affine::scale({metres, 1, metres}))];
    scene.add(Node{"Shut in", none, Affine::scale(Vec3(0.5)), box});
    for (int i = 0; i < 20; ++i) {
        scene.add(Node{"Crate", none, Affine::translate({5 * i, 0, 0}), box});
    }
    return scene;
}

} // namespace lariat::test
