// A lock protects, from every operation.
#include "core/math/decompose.h"
#include "core/mesh/reshape.h"
#include "core/mesh/vertices.h"
#include "core/revisions/reload.h"
#include "core/scene/baseline.h"
#include "core/scene/renumbering.h"
#include "tests/core/operations/taking.h"
#include "tests/support/shapes.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

/// Plant { Skid (scaled) { Pump, Guard (locked), Motor }, Store (locked) { Crate }, Spares { Shelf (locked, empty) } }.
/// The objects have one material, and the guard is of two loose boxes that lie inside the pump.
enum : NodeId { Plant, Skid, Pump, Guard, Motor, Store, Crate, Spares, Shelf };
SceneData plant() {
    MeshData twoBoxes = boxMesh(Vec3(0.2));
    MeshData second = twoBoxes;
    transform(second, Affine::translate({0.3, 0, 0}));
    append(twoBoxes, second);

    SceneData data;
    data.add(Node{"Plant"});
    data.add(Node{"Skid", Plant, Affine::translate({1, 5, 0}) * Affine::scale(Vec3(2.0))});
    addObject(data, "Pump", boxMesh(Vec3(2.0)), {}, Skid);
    addObject(data, "Guard", twoBoxes, Affine::translate({0.2, 0.1, 0}), Skid);
    addObject(data, "Motor", boxMesh(Vec3(1.0)), Affine::translate({4, 0, 0}), Skid);
    data.add(Node{"Store", Plant, Affine::translate({0, 3, 9}), none, lockedFlag});
    addObject(data, "Crate", boxMesh(Vec3(1.0)), {rotationFromEuler({0, 30, 0})}, Store);
    data.add(Node{"Spares", Plant});
    data.add(Node{"Shelf", Spares, {}, none, lockedFlag});
    data.flags[Guard] = lockedFlag;
    for (Mesh& mesh : data.meshes.writable()) {
        std::ranges::fill(mesh.materials, 0);
    }
    return data;
}

/// What has become of the locked nodes of `before`, if anything has.
QString harmDone(const Scene& before, const Scene& after) {
    for (const NodeId id : before.locked()) {
        const QString name = QString::fromStdString(before.name(id));
        if (!after.locked().contains(id) || after.name(id) != before.name(id)) {
            return name + " is gone";
        }
        if (after.meshId(id) != before.meshId(id) ||
            (before.isObject(id) && after.material(after.mesh(id).materials[0]) != before.material(0))) {
            return name + " is reshaped or painted";
        }
        if (glm::distance(after.world(id) * Vec3(1.0), before.world(id) * Vec3(1.0)) > 1e-9) {
            return name + " has moved";
        }
    }
    return {};
}

} // namespace

class LocksTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void whatIsLockedIsSpared_data() {
        QTest::addColumn<QString>("step");
        QTest::addColumn<NodeSet>("nodes");
        QTest::addColumn<int>("spared");
        const auto rows = [](const char* on, const NodeSet& nodes, int spared, const QString& steps) {
            for (const QString& step : steps.split(';')) {
                QTest::addRow("%s, on %s", qPrintable(step), on) << step << nodes << spared;
            }
        };
        const QString contents = "delete;merge all;merge material;split loose;simplify 1;clean;recompute-normals 80;"
                                 "share-meshes;remove-unseen;flip;crop;separate;apply-transform;apply-transform all;"
                                 "new-material Red;paint colour #ff0000;colour-by name";
        rows("all", {Plant}, 2, contents + ";colour-all-by name;paint colour #ff0000 everywhere");
        rows("a group", {Skid}, 1, contents + ";explode 1");
        rows("locked ones", {Guard, Store}, 2,
             contents + ";move 1,0,0;rotate 0,90,0;scale 2,2,2;centre;drop;land;align x;distribute x;place offset x 9;"
                        "pivot bottom;group;ungroup;move-into /*/Spares;rename-each Part#;copies-in-row 2 1,0,0");
        rows("the motor", {Motor}, 2, "keep;paint colour #ff0000 everywhere");
        rows("a group", {Skid}, 0, "ungroup;pivot bottom;group");
    }

    void whatIsLockedIsSpared() {
        QFETCH(QString, step);
        QFETCH(NodeSet, nodes);
        QFETCH(int, spared);
        const Scene before(plant());
        Document document{SceneIndex(before)};
        const QString report = take(document, step, nodes);
        QCOMPARE(harmDone(before, document.scene()), "");
        QVERIFY2(report.contains(spared > 0 ? QString("Spared %1 locked").arg(spared) : "Spared") == (spared > 0),
                 qPrintable(report));
    }

    void theRestOfAGroupIsDeleted() {
        Document document{SceneIndex(Scene(plant()))};
        take(document, "delete", {Plant});
        QVERIFY((document.scene().nodes() == NodeSet{Plant, Skid, Guard, Store, Crate, Spares, Shelf}));
        QCOMPARE(document.history()[0].label, "Delete 2 objects");
    }

    void aGroupThatMovesStaysWhole() {
        Document document{SceneIndex(Scene(plant()))};
        const Vec3 before = document.scene().world(Guard).translation;
        QCOMPARE(take(document, "move 1,0,0", {Skid}), "");
        QVERIFY(document.scene().world(Guard).translation == before + Vec3(1, 0, 0));
    }

    void statesAndNamesCanBeSet() {
        Document document{SceneIndex(Scene(plant()))};
        for (const char* step : {"rename Cover", "keep-set Covers", "hide", "show", "unlock"}) {
            const std::uint64_t before = document.revision();
            QCOMPARE(take(document, step, {Guard}), "");
            QVERIFY2(document.revision() != before, step);
        }
    }

    void aNewRevisionLeavesALockedObjectThatItLacks() {
        const Scene before(asModel(plant()));
        Document next{SceneIndex(before)};
        take(next, "unlock-all");
        take(next, "delete", {Guard});
        SceneData rest = excerpt(next.scene(), next.scene().nodes()).data;
        recordBaseline(rest);
        Progress progress;
        const Edit edit = reloadModel(before, 0, Scene(rest), progress).edit;
        const Scene after = sceneAfter(before, edit);
        QVERIFY(after.locked().contains(Guard) && after.name(after.parent(Guard)) == "Skid");
        QVERIFY(glm::distance(after.world(Guard) * Vec3(1.0), before.world(Guard) * Vec3(1.0)) < 1e-9);
        QCOMPARE(after.objects().size(), before.objects().size());
        QVERIFY(edit.spared == NodeSet{Guard});
    }

    void whatCameHiddenIsSoUntilShownOrHidden() {
        SceneData data = plant();
        data.flags[Skid] = hiddenFlag | authoredHiddenFlag;
        for (const auto& [step, id, flags] : {std::tuple<const char*, NodeId, int>("show", Skid, 0),
                                              {"hide", Skid, hiddenFlag},
                                              {"show-all", Skid, 0},
                                              {"ungroup", Pump, hiddenFlag | authoredHiddenFlag}}) {
            Document document{SceneIndex(Scene(data))};
            take(document, step, {Skid});
            QCOMPARE(document.scene().flags(id), flags);
        }
    }
};

QTEST_GUILESS_MAIN(LocksTest)
#include "locks_test.moc"
