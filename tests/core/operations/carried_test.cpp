// What is carried along for glTF must outlast documents and edits, and stay right.
#include "core/io/lariat/format.h"
#include "core/mesh/vertices.h"
#include "core/operations/insertion.h"
#include "core/operations/materials.h"
#include "core/operations/meshes.h"
#include "core/operations/structure.h"
#include "core/scene/hierarchy.h"
#include "core/scene/renumbering.h"
#include "tests/core/support/random_scene.h"
#include "tests/support/shapes.h"
#include "tests/support/showroom.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

constexpr NodeId signObject = 3;

/// The worst disagreement between a vertex's tangent frame and the way that u and v run over its triangle.
double tangentError(const MeshData& mesh) {
    double worst = 0;
    forEachTriangle(mesh, [&](std::size_t, std::uint32_t first) {
        const auto uv = [&](int corner) { return Vec2(mesh.uvs[0][mesh.indices[first + corner]]); };
        const glm::dmat2x3 edges(mesh.corner(first + 1) - mesh.corner(first),
                                 mesh.corner(first + 2) - mesh.corner(first));
        const glm::dmat2x3 slopes = edges * glm::inverse(glm::dmat2(uv(1) - uv(0), uv(2) - uv(0)));
        for (const std::uint32_t vertex : std::span(mesh.indices).subspan(first, 3)) {
            const glm::vec4 tangent = mesh.tangents.at(vertex);
            const Vec3 up = glm::cross(Vec3(mesh.normals.at(vertex)), Vec3(tangent)) * double{tangent.w};
            worst = std::max({worst, glm::distance(Vec3(tangent), glm::normalize(slopes[0])),
                              glm::dot(up, slopes[1]) < 0 ? 0.0 : 1.0}); // v runs down the image
        }
    });
    return worst;
}

} // namespace

class CarriedTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aDocumentKeepsIt() {
        const SceneData saved = dressedShowroom();
        const SceneData opened = decode(encode({saved})).scene;
        QCOMPARE(differenceBetween(opened, saved), QString());
        const Material& print = opened.materials[2];
        QVERIFY(print.extensions[0].textures.at("clearcoatTexture").image == print.textures[Material::Occlusion].image);
        QVERIFY(opened.meshes[0].geometry == opened.meshes[1].geometry);
        QVERIFY(opened.meshes[0].assets == opened.meshes[3].assets);
    }

    void webpIsDecoded() {
        const Image image("", webpFile());
        QVERIFY((image.pixels() == std::vector<std::uint8_t>{200, 100, 50, 255, 10, 20, 30, 64}));
        QCOMPARE(image.alphaAt({1, 0}), 64 / 255.0F);
        QVERIFY(Image("", image.portableBytes()).pixels() == image.pixels());
        QVERIFY_THROWS_EXCEPTION(std::exception, Image("", webpFile().chopped(6)));
    }

    void aCopyTakesItIntoAnotherScene() {
        const Scene source(dressedShowroom());
        const SceneData clipboard = decode(encode({excerpt(source, {signObject}).data})).scene;
        const Scene other(showroom());
        const Scene pasted = sceneAfter(other, insertScene(other, clipboard, {}));
        const Mesh& mesh = pasted.mesh(other.idLimit());
        QVERIFY(mesh.extras == source.mesh(signObject).extras &&
                *mesh.assets.at(0) == *source.mesh(signObject).assets[0]);
        QVERIFY(mesh.geometry->data() == source.geometry(signObject).data());
        QVERIFY(pasted.material(mesh.materials[0]) == source.material(2));
    }

    void newMeshesKeepTheirCopyright() {
        const Scene scene(dressedShowroom());
        const NodeSet& all = scene.nodes();
        Progress progress;
        for (const Scene& edited : {sceneAfter(scene, op::Split{SplitBy::Material}.run(scene, all, progress)),
                                    sceneAfter(scene, op::Merge{MergeInto::One}.run(scene, all, progress)),
                                    sceneAfter(scene, op::RecomputeNormals{30}.run(scene, all, progress)),
                                    sceneAfter(scene, assignMaterial(scene, all, 1)),
                                    sceneAfter(scene, op::Clean::run(scene, all, progress))}) {
            for (const NodeId id : edited.objects()) {
                QVERIFY(edited.mesh(id).assets == scene.mesh(signObject).assets);
            }
        }
        QVERIFY(sceneAfter(scene, op::RecomputeNormals{30}.run(scene, all, progress)).mesh(4).extras ==
                scene.mesh(4).extras);
    }

    void sharingAShapeKeepsEachMeshsExtras() {
        SceneData data;
        addObject(data, "A", boxMesh({1, 2, 3}));
        addObject(data, "B", boxMesh({1, 2, 3}));
        data.meshes[1].materials = {0};
        data.meshes[1].extras = {{"mesh", "7"}};
        const Scene scene(data);
        Progress progress;
        const Scene shared = sceneAfter(scene, op::ShareMeshes{{}}.run(scene, scene.nodes(), progress));
        QVERIFY(shared.mesh(0).geometry == shared.mesh(1).geometry);
        QVERIFY(shared.mesh(0).extras.empty() && shared.mesh(1).extras == data.meshes[1].extras);
    }

    void tangentsFollowTheSurface() {
        const MeshData sign = Scene(dressedShowroom()).geometry(signObject).data();
        QCOMPARE(tangentError(sign), 0.0);
        Random random(1);
        MeshData all;
        for (int i = 0; i < 40; ++i) { // with shear, and about half of them mirrored
            MeshData moved = sign;
            const Mat3 stretch = Affine::scale({i % 2 == 0 ? 2 : -2, 0.5, 1}).linear;
            transform(moved, {random.rotation() * stretch * random.rotation(), random.point(5)});
            append(all, moved);
        }
        QCOMPARE_LT(tangentError(all), 1e-4);
        computeNormals(all);
        weld(all);
        QCOMPARE_LT(tangentError(all), 1e-4);

        const std::size_t count = all.positions.size();
        append(all, boxMesh(Vec3(1.0)));
        QCOMPARE(all.tangents.size(), all.positions.size());
        QCOMPARE(std::ranges::count(all.tangents, glm::vec4(0)), std::ssize(all.positions) - std::ptrdiff_t(count));
    }
};

QTEST_GUILESS_MAIN(CarriedTest)
#include "carried_test.moc"
