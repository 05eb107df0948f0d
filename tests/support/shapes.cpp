#include "tests/support/shapes.h"
#include "core/scene/baseline.h"

namespace lariat::test {

MeshData boxMesh(const Vec3& size) {
    MeshData mesh;
    for (int corner = 0; corner < 8; ++corner) {
        mesh.positions.emplace_back(Box::around(Vec3(0.0), size * 0.5).corner(corner));
    }
    mesh.indices = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                    2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    mesh.closePart(Primitive::Triangles);
    return mesh;
}

NodeId addObject(SceneData& scene, const std::string& name, MeshData mesh, const Affine& local, NodeId parent) {
    Material material;
    material.name = name;
    std::vector<MaterialId> materials(mesh.parts.size(), scene.add(std::move(material)));
    return scene.add(
        Node{name, parent, local, scene.add(Mesh{name, makeGeometry(std::move(mesh)), std::move(materials)})});
}

SceneData asModel(SceneData scene, const std::string& label) {
    scene.add(Model{label});
    recordBaseline(scene);
    return scene;
}

} // namespace lariat::test
