// The operations that put things in their places, by their words.
#include "core/base/error.h"
#include "core/document/document.h"
#include "core/operations/sections.h"
#include "core/operations/states.h"
#include "core/operations/transforms.h"
#include "core/operations/words.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"
#include "core/steps/runner.h"
#include "tests/support/nearness.h"
#include "tests/support/random.h"
#include "tests/support/shapes.h"
#include "tests/support/steps.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

/// Rig (in millimetres, Z up) { A, B, C (one mesh), Pair { D, E } }
enum : NodeId { Rig, A, B, C, Pair, D, E };
SceneData rig() {
    SceneData data;
    data.add(Node{"Rig", none, {zUpToYUp * 0.001, {1, 2, 3}}});
    addObject(data, "A", boxMesh({1000, 2000, 3000}), Affine::translate({-4000, 0, 0}), Rig);
    data.add(Node{"B", Rig, {rotationFromEuler({0, 0, 90}), {0, 500, 700}}, 0});
    data.add(Node{"C", Rig, {rotationFromEuler({20, 30, 40}), {9000, 0, -800}}, 0});
    data.add(Node{"Pair", Rig, Affine::translate({0, 9000, 0})});
    addObject(data, "D", boxMesh(Vec3(1000.0)), Affine::translate({-1000, 0, 0}), Pair);
    addObject(data, "E", boxMesh(Vec3(1000.0)), Affine::translate({1000, 0, 0}), Pair);
    return data;
}

struct Bench {
    explicit Bench(const SceneData& data = rig()) : document(SceneIndex(Scene(data))) {}

    [[nodiscard]] const Scene& scene() const { return document.scene(); }
    [[nodiscard]] Box box(NodeId id) const { return tightBounds(scene(), objectsIn(scene(), {id})); }
    [[nodiscard]] QString names(NodeId group) const {
        QStringList list;
        for (const NodeId id : scene().children(group)) {
            list << QString::fromStdString(scene().name(id));
        }
        return list.join(", ");
    }

    /// On `nodes`, if there are any, or else on the selection. It returns the report.
    QString run(const QString& step, const NodeSet& nodes = {}) {
        if (!nodes.empty()) {
            document.apply(selectionEdit(scene(), nodes, "Select"));
        }
        return take(Step::parse(step));
    }
    QString take(const Step& step) {
        Progress unwatched;
        StepContext context{unwatched};
        const Edit edit = Runner(document, {}, Runner::Interactive, context).editFor(step);
        document.apply(edit);
        return edit.report;
    }
    void repeat() { take(RepeatStep::after(document.history())); }
    void undo() { test::undo(document); }

    Document document;
};

} // namespace

class PlacingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aFaceIsLaidOnAFace() {
        Random random(1);
        for (int round = 0; round < 60; ++round) {
            const Vec3 normal = round % 4 == 0 ? unitAxis(round % 3) : glm::normalize(random.point(1));
            const Vec3 onto = std::array{normal, -normal, glm::normalize(random.point(1))}.at(random.below(3));
            const Vec3 point = random.point(9);
            const Vec3 target = random.point(9);
            const Affine change = laying(point, normal, target, onto);
            QVERIFY(isAt(change * point, target) && isAt(change.linear * normal, -onto));
            QVERIFY(std::abs(glm::determinant(change.linear) - 1) < 1e-9 && std::abs(change.largestScale() - 1) < 1e-9);
        }
        QVERIFY(isAt(laying({}, {1, 0, 0}, {}, {1, 0, 0}).linear * unitAxis(1), unitAxis(1)));
    }

    void aligningMovesAlongOneAxisOnly() {
        for (int choice = 0; choice < 9; ++choice) {
            const int axis = choice / 3;
            const auto sideOf = [&](const Box& box) {
                return std::array{box.min, box.centre(), box.max}.at(choice % 3)[axis];
            };
            const Bench before;
            Bench bench;
            bench.run(QString("align %1 %2").arg(QChar('x' + axis), QStringList{"low", "centre", "high"}[choice % 3]),
                      {A, B, C, Pair});
            for (const NodeId id : {A, B, C, Pair}) {
                const double shift = sideOf(before.box(Rig)) - sideOf(before.box(id));
                QVERIFY(isAt(bench.box(id).min, before.box(id).min + unitAxis(axis) * shift));
            }
        }
    }

    void distributingLeavesEqualGapsOrSteps() {
        const Bench before;
        Bench bench;
        bench.run("distribute x", {A, B, C});
        QVERIFY(std::abs((bench.box(B).min.x - bench.box(A).max.x) - (bench.box(C).min.x - bench.box(B).max.x)) < 1e-9);
        bench.run("distribute x centres");
        QVERIFY(std::abs(bench.box(A).centre().x + bench.box(C).centre().x - 2 * bench.box(B).centre().x) < 1e-9);
        QVERIFY(bench.box(A) == before.box(A) && bench.box(C) == before.box(C));
        QVERIFY(bench.run("distribute x", {A, B}).contains("three"));
    }

    void explodingGoesLevelByLevel() {
        const Bench before;
        const auto offCentre = [](const Bench& bench, NodeId id, const Vec3& centre) {
            return bench.box(id).centre() - centre;
        };
        const Vec3 centre = before.box(Rig).centre();
        for (const bool deep : {false, true}) {
            Bench bench;
            bench.run(deep ? "explode 0.5" : "explode 0.5 1", {Rig});
            for (const NodeId id : {A, B, C, Pair}) {
                QVERIFY(isAt(offCentre(bench, id, centre), offCentre(before, id, centre) * 1.5));
            }
            QVERIFY(isAt(offCentre(bench, E, bench.box(D).centre()), {deep ? 3 : 2, 0, 0}));
        }
    }

    void copiesAreNumberedAndShareTheirMesh() {
        Bench row;
        const Vec3 start = row.box(D).centre();
        row.run("copies-in-row 3 0,40cm,0", {Pair});
        QCOMPARE(row.names(Rig), "A, B, C, Pair 1, Pair 2, Pair 3");
        QVERIFY(isAt(row.box(row.scene().order().back() - 1).centre(), start + Vec3(0, 0.8, 0)));
        QCOMPARE(row.scene().usedMeshes().size(), 3U);
        QCOMPARE(row.document.selection().size(), 9U);

        Bench grid;
        grid.run("copies-in-grid 3,2,2 2,3,4", {D});
        QVERIFY(grid.names(Pair).startsWith("D 01, E, D 02") && grid.names(Pair).endsWith("D 12"));
        QVERIFY(isAt(tightBounds(grid.scene(), grid.document.selection()).size(), {5, 4, 5}));

        for (const char* step : {"copies-in-circle 4 0,0,0", "copies-in-circle 4 0,0,0 y 270"}) {
            Bench circle;
            circle.run(step, {D});
            QVERIFY(isAt(circle.box(E + 2).centre(), {-start.x, start.y, -start.z}));
        }
        QVERIFY_THROWS_EXCEPTION(Error, Bench().run("copies-in-grid 1000000,1000000,1000000 1,1,1", {Rig}));
    }

    void repeatDoesTheLastMoveOrDuplicateAgain() {
        Bench bench;
        const Vec3 start = bench.box(D).centre();
        bench.run("move 1,0,0", {E});
        bench.run("move 0,1,0");
        bench.document.apply(selectionEdit(bench.scene(), {D}, "Select"));
        bench.repeat();
        QVERIFY(isAt(bench.box(D).centre(), start + Vec3(0, 1, 0)));

        bench.run("duplicate");
        bench.run("move 0,0,2");
        bench.run("place position x " + writeNumber(start.x + 5));
        const std::size_t steps = bench.document.history().done();
        bench.repeat();
        bench.repeat();
        QCOMPARE(bench.document.history().done(), steps + 2);
        QCOMPARE(bench.names(Pair), "D, E, D, D, D");
        QVERIFY(isAt(bench.box(*bench.document.selection().begin()).centre(), start + Vec3(15, 1, 6)));
        bench.run("rename Last");
        QVERIFY(RepeatStep::after(bench.document.history()).operations.empty());
    }

    void renamesByPattern_data() {
        QTest::addColumn<QString>("names");
        QTest::newRow("Part-###") << "Part-001, Part-002, C, Part-003";
        QTest::newRow("\"* no. #\" 9") << "A no. 9, B no. 10, C, Pair no. 11";
        QTest::newRow("\\#\\*#") << "#*1, #*2, C, #*3";
        QTest::newRow("* 1 air ump") << "A, B, C, Pump";
        QTest::newRow("* 1 A") << "A, B, C, Pair";
    }
    void renamesByPattern() {
        Bench bench;
        bench.run(QString("rename-each ") + QTest::currentDataTag(), {A, B, Pair});
        QTEST(bench.names(Rig), "names");
    }

    void aGroupIsNamedAfterWhatItHolds_data() {
        QTest::addColumn<QString>("name");
        QTest::newRow("Pipe 10|Pipe 11") << "Pipe × 2";
        QTest::newRow("Bolt7|Bolt8") << "Bolt × 2";
        QTest::newRow("M8|M8") << "M8 × 2";
        QTest::newRow("Wall:Inner:1|Wall:Inset:2") << "Wall × 2";
        QTest::newRow("Pump|Pulley") << "Pump and 1 more";
        QTest::newRow("Tür|Tôle") << "Tür and 1 more";
    }
    void aGroupIsNamedAfterWhatItHolds() {
        SceneData data = rig();
        data.names[D] = QString(QTest::currentDataTag()).section('|', 0, 0).toStdString();
        data.names[E] = QString(QTest::currentDataTag()).section('|', 1).toStdString();
        Bench bench(data);
        bench.run("group", {D, E});
        QTEST(bench.names(Pair), "name");
    }

    void siblingsKeepTheOrderThatTheyAreGiven() {
        Bench bench;
        bench.run("move-into /* 1", {C, Pair});
        QCOMPARE(bench.names(Rig), "C, Pair, A, B");
        bench.run("move-into /*/Pair 2", {B});
        QCOMPARE(bench.names(Pair), "D, B, E");
        QVERIFY(isAt(bench.box(B).min, Bench().box(B).min));
        bench.run("ungroup", {Pair});
        QCOMPARE(bench.names(Rig), "C, D, B, E, A");
        bench.run("group", {D, B});
        QCOMPARE(bench.names(Rig), "C, D and 1 more, E, A");
        bench.undo();
        bench.run("rename Same", {C, A});
        bench.run("pick only /*/Same[2]");
        QVERIFY(bench.document.selection() == NodeSet{A});
    }

    void endingIsolationLeavesHiddenWhatWas() {
        Bench bench;
        bench.run("hide", {A, E});
        bench.run("isolate", {B, C});
        bench.run("isolate", {B});
        bench.run("hide", {B});
        QVERIFY(isIsolating(bench.scene()));
        bench.run("ungroup", {Rig});
        bench.run("end-isolation");
        QVERIFY((bench.scene().shown() & bench.scene().objects()) == (NodeSet{C, D}));
        QVERIFY(!isIsolating(bench.scene()));
    }

    void aViewBringsBackItsSectionAndWhatWasHidden() {
        Bench bench;
        const std::uint64_t revision = bench.document.revision();
        bench.run("set-section 0,0,0 1,2,3 0,30,0");
        QCOMPARE(bench.document.revision(), revision);
        const std::optional<Section> section = bench.document.section();
        bench.run("hide", {A});
        bench.run("keep-view Plan 0,9,1 0,0,0");
        bench.run("end-section");
        bench.run("show-all");
        bench.run("hide", {Pair});
        bench.run("show-view Plan");
        QVERIFY(section && bench.document.section() == section);
        QVERIFY(bench.scene().nodes() - bench.scene().shown() == NodeSet{A});
        bench.undo();
        QVERIFY(!bench.document.section() && bench.scene().shown().contains(A));
        QVERIFY_THROWS_EXCEPTION(Error, bench.run("show-view Nowhere"));
        QVERIFY_THROWS_EXCEPTION(Error, bench.run("set-section 0,0,0 1,-1,1"));
    }

    void aSectionAlongAFaceKeepsAllBehindIt() {
        const Bench bench;
        Random random(2);
        for (int round = 0; round < 60; ++round) {
            const Vec3 normal =
                round < 6 ? unitAxis(round % 3) * (round < 3 ? 1.0 : -1.0) : glm::normalize(random.point(1));
            const Vec3 point = bench.box(round % 2 == 0 ? B : E).centre();
            const Section section = sectionBehind(bench.scene(), point, normal).value();
            QCOMPARE(section.turned(), round >= 6);
            for (const NodeId id : bench.scene().objects()) {
                for (const glm::vec3& vertex : bench.scene().geometry(id).data().positions) {
                    const Vec3 corner = bench.scene().world(id) * Vec3(vertex);
                    const double height = glm::dot(corner - point, normal);
                    QVERIFY(std::abs(height) < 1e-3 || (section.distanceTo(corner) == 0) == (height < 0));
                }
            }
        }
    }

    void aStoreyIsCutOverItsFloor() {
        SceneData data;
        for (const double floor : {3.0, 0.0}) {
            const NodeId storey = data.add(Node{.name = floor > 0 ? "Upper" : "Lower",
                                                .properties = makeProperties({{"IFC class", "IfcBuildingStorey"}})});
            const auto add = [&](const char* kind, double from, double to) {
                data.properties[addObject(data, kind, boxMesh({4, to - from, 4}),
                                          Affine::translate({0, floor + (from + to) / 2, 0}), storey)] =
                    makeProperties({{"IFC class", kind}});
            };
            add("IfcSlab", -0.25, 0);
            add("IfcBeam", 2.5, 2.75);
            add("IfcWallStandardCase", 0, 2.75);
        }
        Bench bench(data);
        QCOMPARE(bench.scene().name(storeysOf(bench.scene()).front()), "Lower");
        bench.run("section-at-storey Upper 1m");
        QCOMPARE(bench.document.section()->box.max.y, 4.0);
        QVERIFY(bench.document.section()->box.min.y < 2.75 && bench.document.section()->box.min.y > 2);
    }

    void lengthsAreMetresHoweverTheGroupIsScaled() {
        Bench bench;
        QVERIFY(isAt(fieldsOf(bench.scene(), A)[Field::Position], {-4, 0, 0}));
        bench.run("place offset x 40mm", {A});
        QVERIFY(isAt(bench.scene().world(A).translation, {1.04, 2, 3}));
        bench.run("place scale y 2");
        bench.run("place scale x 3 linked");
        QVERIFY(isAt(fieldsOf(bench.scene(), A)[Field::Scale], {3, 6, 3}));
    }

    void applyingKeepsPivotsAndSharing() {
        const Bench before;
        Bench bench;
        QCOMPARE(bench.run("apply-transform", {Rig}), QString());
        QVERIFY(bench.scene().local(Rig).linear == Mat3(1.0));
        QCOMPARE(bench.scene().usedMeshes().size(), 3U);
        for (const NodeId id : bench.scene().nodes()) {
            QVERIFY(isAt(bench.scene().world(id).translation, before.scene().world(id).translation));
            QVERIFY(isAt(bench.box(id).min, before.box(id).min) && isAt(bench.box(id).max, before.box(id).max));
            QVERIFY(isAt(fieldsOf(bench.scene(), id)[Field::Scale], Vec3(1.0)));
        }
        QVERIFY(bench.run("apply-transform all").contains("5 meshes, and were 3"));
        QVERIFY(Bench().run("pivot 1,2,3", {B}).contains("4 meshes, and were 3"));
    }

    void paintStaysOnTheSelection() {
        const auto roughness = [](const Bench& bench, NodeId id) {
            return bench.scene().material(bench.scene().mesh(id).materials[0]).roughness;
        };
        Bench bench;
        const float before = roughness(bench, B);
        bench.run("paint roughness 0.125", {A, D});
        QCOMPARE((QList{roughness(bench, A), roughness(bench, B), roughness(bench, D)}),
                 (QList{0.125F, before, 0.125F}));
        QCOMPARE(bench.scene().data().materials.size(), 4U); // only the one that others have too was copied
        bench.run("paint roughness 0.25 everywhere", {B});
        QCOMPARE((QList{roughness(bench, A), roughness(bench, C)}), (QList{0.125F, 0.25F}));
    }
};

QTEST_GUILESS_MAIN(PlacingTest)
#include "placing_test.moc"
