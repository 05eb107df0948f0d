#include "core/base/error.h"
#include "core/mesh/vertices.h"
#include "core/operations/insertion.h"
#include "core/operations/materials.h"
#include "core/operations/meshes.h"
#include "core/operations/pivots.h"
#include "core/operations/simplify.h"
#include "core/operations/states.h"
#include "core/operations/structure.h"
#include "core/operations/transforms.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"
#include "core/scene/renumbering.h"
#include "core/select/combine.h"
#include "core/select/pick.h"
#include "tests/core/support/random_scene.h"
#include "tests/support/nearness.h"
#include "tests/support/shapes.h"
#include "tests/support/steps.h"
#include "tests/support/surfaces.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

/// A figure that changes if any corner of any primitive moves, changes its material, or is hidden.
double fingerprint(const Scene& scene) {
    double sum = 0;
    for (const NodeId id : scene.objects()) {
        const MeshData& data = scene.geometry(id).data();
        for (std::size_t part = 0; part < data.parts.size(); ++part) {
            for (const std::uint32_t vertex : data.indicesOf(data.parts[part])) {
                const Vec3 point = scene.world(id) * Vec3(data.positions[vertex]);
                sum += std::sin(glm::dot(point, Vec3(0.7, 1.1, 1.3)) + scene.mesh(id).materials[part] +
                                (scene.shown().contains(id) ? 0 : 0.5));
            }
        }
    }
    return sum;
}

/// Shelf (turned and scaled) { Left, Right (one mesh) }, Ball.
enum : NodeId { Shelf, Left, Right, Ball };
Scene shelf() {
    SceneData data;
    data.add(Node{"Shelf", none, {rotationFromEuler({10, 40, 0}) * 2.0, {1, 5, 0}}});
    addObject(data, "Left", boxMesh({1, 2, 3}), Affine::translate({-2, 0, 0}), Shelf);
    data.add(Node{"Right", Shelf, Affine::translate({2, 0, 0}), 0});
    addObject(data, "Ball", ballMesh(1), Affine::translate({0, 9, 9}));
    return Scene(data);
}

using MakeEdit = std::function<Edit(const Scene&, const NodeSet&)>;

} // namespace

class OperationsTest : public QObject {
    Q_OBJECT

    Progress progress_;
    MakeEdit apply_ = [this](const Scene& s, const NodeSet& n) {
        return op::ApplyTransform{Applying::All}.run(s, n, progress_);
    };

private Q_SLOTS:
    void rearrangingMovesNothingThatIsSeen_data() {
        QTest::addColumn<MakeEdit>("operation");
        const auto row = [](const char* name, const MakeEdit& operation) { QTest::newRow(name) << operation; };
        row("group", op::Group::run);
        row("ungroup", op::Ungroup::run);
        row("apply", apply_);
        row("to the top", [](const Scene& s, const NodeSet& n) { return reparentNodes(s, n, none); });
        row("reparent", [](const Scene& s, const NodeSet& n) {
            const NodeSet groups = s.shown() - s.objects() - n;
            return reparentNodes(s, n, groups.empty() ? none : *groups.begin());
        });
        row("apply rotation and scale", [this](const Scene& s, const NodeSet& n) {
            return op::ApplyTransform{Applying::Own}.run(s, n, progress_);
        });
        row("pivot to a point",
            [this](const Scene& s, const NodeSet& n) { return op::SetPivot{Vec3(1, 2, 3)}.run(s, n, progress_); });
        row("pivot",
            [this](const Scene& s, const NodeSet& n) { return op::SetPivot{Pivot::Centre}.run(s, n, progress_); });
        row("bottom pivot", [this](const Scene& s, const NodeSet& n) {
            return op::SetPivot{Pivot::BottomCentre}.run(s, n, progress_);
        });
        row("split",
            [this](const Scene& s, const NodeSet& n) { return op::Split{SplitBy::LoosePieces}.run(s, n, progress_); });
        row("split by material",
            [this](const Scene& s, const NodeSet& n) { return op::Split{SplitBy::Material}.run(s, n, progress_); });
        row("merge",
            [this](const Scene& s, const NodeSet& n) { return op::Merge{MergeInto::One}.run(s, n, progress_); });
        row("merge by material", [this](const Scene& s, const NodeSet& n) {
            return op::Merge{MergeInto::OnePerMaterial}.run(s, n, progress_);
        });
        row("normals",
            [this](const Scene& s, const NodeSet& n) { return op::RecomputeNormals{30}.run(s, n, progress_); });
    }

    void rearrangingMovesNothingThatIsSeen() {
        QFETCH(MakeEdit, operation);
        int changes = 0;
        for (int seed = 0; seed < 60; ++seed) {
            Random random(seed);
            const Scene scene(randomScene(random, 40));
            const NodeSet nodes =
                combine(scene, {}, {random.below(10), random.below(20), random.below(40)}, Combine::Replace);
            try {
                const Edit edit = operation(scene, nodes);
                changes += edit.patch.empty() ? 0 : 1;
                QVERIFY2(std::abs(fingerprint(sceneAfter(scene, edit)) - fingerprint(scene)) < 1e-3,
                         QByteArray::number(seed));
            } catch (const Error& refusal) {
                QVERIFY(messageOf(refusal).contains("scaled to nothing"));
            }
        }
        QVERIFY(changes >= 10);
    }

    void aChildAndItsParentMoveOnce() {
        const Scene scene = shelf();
        const Affine change = Affine::about({1, 2, 3}, rotationFromEuler({0, 0, 30}) * 1.5);
        for (const NodeSet& nodes : {NodeSet{Shelf, Left}, NodeSet{Left}}) {
            const Scene moved = sceneAfter(scene, transformNodes(scene, nodes, [&](NodeId) { return change; }, "Turn"));
            QVERIFY(isAt(moved.world(Left) * Vec3(1.0), change * (scene.world(Left) * Vec3(1.0))));
            QVERIFY(moved.world(Ball) == scene.world(Ball));
        }
    }

    void aFieldLeavesTheOthersAndTheShear() {
        SceneData data;
        data.add(Node{"Sheared", none, {rotationFromEuler({10, 20, 30}) * Mat3(2, 0, 0, 1, 3, 0, 0, 1, 4), {1, 2, 3}}});
        const Scene scene(data);
        for (int number = 0; number < 9; ++number) {
            const Field field{static_cast<Field::Kind>(number / 3), number % 3};
            const Scene changed = sceneAfter(scene, op::SetField{field, 7}.run(scene, {0}));
            const Affine local = changed.local(0);
            std::array expected = fieldsOf(scene, 0);
            expected[field.kind][field.axis] = 7;
            for (int i = 0; i < 3; ++i) {
                QVERIFY(isAt(fieldsOf(changed, 0)[i], expected[i]));
                QVERIFY(isAt(factorize(local.linear).shear[i], factorize(scene.local(0).linear).shear[i]));
            }
        }
        QVERIFY_THROWS_EXCEPTION(Error, std::ignore = op::SetField{{Field::Position, 0}, 1e20}.run(scene, {0}));
    }

    void noEditLeavesATransformThatADocumentCannotHold_data() {
        QTest::addColumn<MakeEdit>("operation");
        const auto row = [](const char* name, const MakeEdit& operation) { QTest::newRow(name) << operation; };
        row("reparent", [](const Scene& s, const NodeSet&) { return reparentNodes(s, {2}, 0); });
        row("ungroup", [](const Scene& s, const NodeSet&) { return op::Ungroup::run(s, {3}); });
        row("group", [](const Scene& s, const NodeSet&) { return op::Group::run(s, {2, 4}); });
        row("merge",
            [this](const Scene& s, const NodeSet&) { return op::Merge{MergeInto::One}.run(s, {2, 4}, progress_); });
        row("merge a vast one",
            [this](const Scene& s, const NodeSet&) { return op::Merge{MergeInto::One}.run(s, {5}, progress_); });
    }
    void noEditLeavesATransformThatADocumentCannotHold() {
        QFETCH(MakeEdit, operation);
        SceneData data;
        addObject(data, "In tiny", boxMesh(Vec3(1.0)), {}, data.add(Node{"Tiny", none, Affine::scale(Vec3(1e-9))}));
        addObject(data, "Far", boxMesh(Vec3(1.0)), Affine::translate({5e6, 0, 0}));
        addObject(data, "In huge", boxMesh(Vec3(1.0)), Affine::translate({5e6, 0, 0}),
                  data.add(Node{"Huge", none, Affine::scale(Vec3(1e9))}));
        addObject(data, "Vast", boxMesh(Vec3(1.0)), Affine::scale(Vec3(1e9)), 3);
        QVERIFY_THROWS_EXCEPTION(Error, std::ignore = operation(Scene(data), {}));
    }

    void bakingKeepsTheShapeOrRefuses() {
        int refusals = 0;
        for (const double distance : {1.0, 1e2, 1e3, 1e4, 1e5, 5.4e6}) {
            SceneData data;
            addObject(data, "Bolt", boxMesh(Vec3(0.1)), Affine::translate({0, 0, -distance}));
            const Scene scene(data);
            try {
                QVERIFY(isAt(tightBounds(sceneAfter(scene, apply_(scene, {0})), {0}).size(), Vec3(0.1), 4e-4));
            } catch (const Error& refusal) {
                QVERIFY(distance > 1e3 && messageOf(refusal).contains("Bolt"));
                ++refusals;
            }
        }
        QCOMPARE(refusals, 3);
    }

    void bakingCanBeCancelled() {
        Progress cancelled;
        cancelled.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 std::ignore = op::ApplyTransform{Applying::Own}.run(shelf(), {Shelf}, cancelled));
        QVERIFY_THROWS_EXCEPTION(Cancelled, std::ignore = op::SetPivot{Pivot::Centre}.run(shelf(), {Left}, cancelled));
    }

    void mergingLeavesWhatIsHidden() {
        const Scene scene = sceneAfter(shelf(), setFlag(shelf(), {Left}, hiddenFlag));
        const Scene merged = sceneAfter(scene, op::Merge{MergeInto::One}.run(scene, scene.nodes(), progress_));
        QCOMPARE(merged.objects().size(), 2U);
        QVERIFY(std::abs(fingerprint(merged) - fingerprint(scene)) < 1e-3);
    }

    void sharingTellsEqualShapesApartByTheirPaint() {
        SceneData data;
        for (int i = 0; i < 600; ++i) {
            MeshData mesh = boxMesh({1, 2, 3});
            if (i % 2 == 0) {
                mesh.uvs[1].assign(mesh.positions.size(),
                                   glm::vec2(i % 200 / 200.0 + std::floor(i / 200.0) * 4e-6, 0.5));
            } else {
                mesh.colours.assign(mesh.positions.size(), glm::u16vec4(i % 200, 0, 0, 65535));
            }
            addObject(data, "Crate", mesh);
        }
        const Scene scene(data);
        QCOMPARE(
            weigh(sceneAfter(scene, op::ShareMeshes{{}}.run(scene, scene.nodes(), progress_)), scene.nodes()).meshes,
            200U);
    }

    void placingPutsThingsWhereItSays() {
        const Scene scene = shelf();
        const NodeSet both{Left, Right};
        const Vec3 left = scene.world(Left).translation;
        QVERIFY(
            isAt(sceneAfter(scene, op::SetField{{Field::WorldPosition, 1}, 7}.run(scene, both)).world(Left).translation,
                 {left.x, 7, left.z}));
        const Box box = tightBounds(scene, both);
        QVERIFY(isAt(tightBounds(sceneAfter(scene, op::Drop::run(scene, both)), both).min, {box.min.x, 0, box.min.z}));
        QVERIFY(isAt(tightBounds(sceneAfter(scene, op::Centre::run(scene, {Shelf})), both).max, box.size() / 2.0));
        QVERIFY(isAt(sceneAfter(scene, op::SetPivot{Pivot::BottomCentre}.run(scene, {Shelf}, progress_))
                         .world(Shelf)
                         .translation,
                     {box.centre().x, box.min.y, box.centre().z}));
        const Scene lowered = sceneAfter(scene, op::SetPivot{Pivot::BottomCentre}.run(scene, both, progress_));
        QCOMPARE(lowered.meshId(Left), lowered.meshId(Right));
        QVERIFY(sceneAfter(scene, op::ApplyTransform{Applying::All}.run(scene, {Shelf}, progress_)).world(Right) ==
                Affine());
    }

    void copiesShareMeshesAndMaterials() {
        const Scene scene = shelf();
        const Edit edit = op::Duplicate::run(scene, {Shelf, Left});
        const Scene doubled = sceneAfter(scene, edit);
        QCOMPARE(doubled.objects().size(), 5U);
        QVERIFY(tightBounds(doubled, objectsIn(doubled, *edit.selection)) == tightBounds(scene, {Left, Right}));
        QCOMPARE(doubled.usedMeshes().size(), 2U);
        const Scene pasted = sceneAfter(scene, insertScene(scene, excerpt(scene, {Right}).data, "Paste"));
        QVERIFY(pasted.world(scene.idLimit()) == scene.world(Right));
        QCOMPARE(pasted.data().materials.size(), 2);
    }

    void aGroupCannotMoveIntoItselfOrAnObject() {
        const Scene scene = sceneAfter(shelf(), op::Group::run(shelf(), {Left}));
        for (const NodeId parent : {NodeId{Shelf}, scene.parent(Left), NodeId{Ball}}) {
            QVERIFY_THROWS_EXCEPTION(Error, std::ignore = reparentNodes(scene, {Shelf}, parent));
        }
    }

    void statesAndMaterialsReachTheSelectionAlone() {
        const Scene scene = shelf();
        QVERIFY(sceneAfter(scene, op::Isolate::run(scene, {Left})).shown() == (NodeSet{Shelf, Left}));
        QVERIFY(sceneAfter(scene, setFlag(scene, {Shelf}, lockedFlag)).selectable() == NodeSet{Ball});
        const Scene painted = sceneAfter(scene, assignNewMaterial(scene, {Left}, {}));
        QVERIFY(materialsOf(painted, {Left}) == IdSet{2} && materialsOf(painted, {Right}) == IdSet{0});
        QCOMPARE(&painted.geometry(Left), &painted.geometry(Right));
    }

    void aBakedSceneSplitsAndSharesAgain() {
        Random random(1);
        SceneData data;
        for (int i = 0; i < 60; ++i) {
            MeshData mesh = i % 2 == 0 ? boxMesh({1, 2, 3.0 + i % 6}) : ringMesh(1 + i % 6, 0.2);
            computeNormals(mesh);
            addObject(data, "Part", mesh, {random.rotation(), random.point(100)});
        }
        const Scene original(data);
        Scene scene = sceneAfter(original, op::Merge{MergeInto::One}.run(original, original.nodes(), progress_));
        QCOMPARE(scene.nodes().size(), 1U);
        scene = sceneAfter(scene, op::Split{SplitBy::LoosePieces}.run(scene, scene.nodes(), progress_));
        QCOMPARE(scene.objects().size(), 60U);
        for (const NodeId id : scene.objects()) {
            QVERIFY(isAt(scene.geometry(id).bounds().centre(), Vec3(0.0), 1e-4));
        }
        scene = sceneAfter(scene, op::ShareMeshes{{}}.run(scene, scene.nodes(), progress_));
        QCOMPARE(weigh(scene, scene.nodes()).meshes, 6U);
        QCOMPARE(materialsOf(scene, scene.nodes()).size(), 60U);
        QVERIFY(std::abs(fingerprint(scene) - fingerprint(original)) < 0.05);
    }

    void simplifyingMeetsItsGoalOrSaysSo() {
        SceneData data;
        addObject(data, "Ball", ballMesh(1, 60, 40));
        data.add(Node{"Larger", none, Affine::scale(Vec3(10.0)), 0});
        const Scene scene(data);
        const Scene light =
            sceneAfter(scene, Simplifier().run(scene, {0, 1}, {SimplifyGoal::Triangles, 2000}, progress_).edit);
        QVERIFY(countTriangles(light, {0, 1}) <= 2000 && countTriangles(light, {0, 1}) > 1600);
        QCOMPARE(light.meshId(0), light.meshId(1));
        const Scene close = sceneAfter(scene, Simplifier().run(scene, {1}, {SimplifyGoal::Error, 0.1}, progress_).edit);
        const MeshData& mesh = close.geometry(1).data();
        QVERIFY(mesh.indices.size() < 3 * 2400);
        forEachTriangle(mesh, [&](std::size_t, std::uint32_t first) {
            QVERIFY(glm::length(mesh.corner(first) + mesh.corner(first + 1) + mesh.corner(first + 2)) / 3 > 0.97);
        });
        QVERIFY(Simplifier().run(scene, {0}, {SimplifyGoal::Triangles, 1}, progress_).edit.report.contains("not met"));
    }

    void cleaningDropsWhatIsEmptyOrUnused() {
        SceneData data = shelf().data();
        addObject(data, "Without area", boxMesh({1, 0, 0}), {}, data.add(Node{"Emptied"}));
        const Scene scene(data);
        const Scene clean = sceneAfter(scene, op::Clean::run(scene, scene.nodes(), progress_));
        QVERIFY(clean.nodes() == shelf().nodes());
        QVERIFY(clean.material(2).removed && !clean.material(0).removed);
    }

    void aVeryLongChainNeedsNoRecursion() {
        constexpr NodeId length = 200'000;
        SceneData data;
        for (NodeId id = 0; id < length; ++id) {
            data.add(Node{"Link", id == 0 ? none : id - 1, Affine::translate({1.0 / length, 0, 0})});
        }
        addObject(data, "End", boxMesh(Vec3(1.0)), {}, length - 1);
        Document document{SceneIndex(Scene(data))};
        const Scene& scene = document.scene();
        for (const MakeEdit& operation :
             std::vector<MakeEdit>{op::Group::run, op::Ungroup::run, apply_, op::Centre::run, op::Duplicate::run}) {
            document.apply(operation(scene, selectAll(scene)));
        }
        QCOMPARE(pick(document.index(), {View({}, {100, 100}), {50, 50}}).size(), 2U);
        document.apply(op::Merge{MergeInto::One}.run(scene, scene.nodes(), progress_));
        QCOMPARE(scene.nodes().size(), 1U);
        goTo(document, 0);
        QCOMPARE(combine(scene, selectAll(scene), {length}, Combine::Remove).size(), 0U);
        QCOMPARE(scene.depth(length), length);
    }
};

QTEST_GUILESS_MAIN(OperationsTest)
#include "operations_test.moc"
