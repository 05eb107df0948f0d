#include "core/base/limits.h"
#include "core/operations/arrays.h"
#include "core/operations/faces.h"
#include "core/operations/insertion.h"
#include "core/operations/meshes.h"
#include "core/operations/pivots.h"
#include "core/operations/structure.h"
#include "tests/support/scratch.h"
#include "tests/support/shapes.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

/// Triangles that do not touch.
MeshData confetti(std::uint32_t count) {
    MeshData mesh;
    for (std::uint32_t corner = 0; corner < 3 * count; ++corner) {
        mesh.positions.emplace_back(corner, corner % 3 == 1, 0);
        mesh.indices.push_back(corner);
    }
    mesh.closePart(Primitive::Triangles);
    return mesh;
}

/// Objects that share one mesh, each in a place of its own.
SceneData instances(MeshData mesh, std::size_t count, const std::string& name = {}) {
    SceneData scene;
    addObject(scene, name, std::move(mesh));
    while (scene.size() < count) {
        scene.add(Node{name, none, Affine::translate({0, scene.size(), 0}), 0});
    }
    return scene;
}

template <class Work>
bool meetsLimit(std::size_t limit, const Work& work) {
    return errorFrom(work).contains("limit of " + formatCount(limit));
}

} // namespace

/// Each scene is small beside what the edit would make of it.
class LimitsTest : public QObject {
    Q_OBJECT

    Progress progress_;

    Edit copies(const Scene& scene, const NodeSet& nodes, std::size_t count) {
        return numberedCopies(scene, nodes, count, [](std::size_t) { return Affine(); }, progress_);
    }

private Q_SLOTS:
    void copiesCountWhatIsThere() {
        const Scene scene(instances(confetti(1), 1000));
        QVERIFY(meetsLimit(limits::nodes, [&] { return copies(scene, {0}, limits::nodes - 998); }));
        QVERIFY(meetsLimit(limits::nodes, [&] { return copies(scene, scene.nodes(), std::size_t{1} << 62); }));
    }

    void copiesCountTheirNames() {
        const Scene scene(instances(confetti(1), 1, std::string(1'000'000, 'n')));
        QVERIFY(meetsLimit(limits::nameBytes, [&] { return copies(scene, {0}, 1002); }));
    }

    void doublingStops() {
        const Scene scene(instances(confetti(1), limits::nodes / 2 + 1));
        QVERIFY(meetsLimit(limits::nodes, [&] { return op::Duplicate::run(scene, scene.nodes()); }));
        QVERIFY(meetsLimit(limits::nodes, [&] { return insertScene(scene, scene.data(), {}); }));
        QCOMPARE(op::Duplicate::run(scene, {0}).patch.additions.size(), 1U);
    }

    void aMergeStops() {
        const Scene scene(instances(confetti(10'000), limits::meshElements / 30'000 + 1));
        QVERIFY(meetsLimit(limits::meshElements,
                           [&] { return op::Merge{MergeInto::One}.run(scene, scene.nodes(), progress_); }));
    }

    void aSplitStops() {
        const Scene shared(instances(confetti(1000), limits::nodes / 1000));
        QVERIFY(meetsLimit(limits::nodes,
                           [&] { return op::Split{SplitBy::LoosePieces}.run(shared, shared.nodes(), progress_); }));
        const Scene dust(instances(confetti(limits::meshes + 1), 1));
        QVERIFY(meetsLimit(limits::meshes, [&] { return op::Split{SplitBy::LoosePieces}.run(dust, {0}, progress_); }));
    }

    void givingEachInstanceAMeshStops() {
        const Scene scene(instances(confetti(100'000), limits::meshBytes / (100'000 * 48) + 1));
        QVERIFY(meetsLimit(limits::meshBytes,
                           [&] { return op::ApplyTransform{Applying::All}.run(scene, scene.nodes(), progress_); }));
        QVERIFY(meetsLimit(limits::meshBytes,
                           [&] { return op::SetPivot{Vec3(1.0)}.run(scene, scene.nodes(), progress_); }));
        std::vector<FaceSet::Entry> faces;
        for (const NodeId id : scene.objects()) {
            faces.push_back({id, MeshFaces(IdSet{id})});
        }
        QVERIFY(meetsLimit(limits::meshBytes, [&] { return deleteFaces(scene, FaceSet(faces), progress_); }));
        QCOMPARE(op::SetPivot{Pivot::Centre}.run(scene, scene.nodes(), progress_).patch.additions.meshes.size(), 1U);
    }
};

QTEST_GUILESS_MAIN(LimitsTest)
#include "limits_test.moc"
