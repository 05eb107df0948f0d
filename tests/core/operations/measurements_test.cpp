// Measurements are steps, and follow their objects.
#include "core/math/decompose.h"
#include "core/operations/measuring.h"
#include "tests/core/operations/taking.h"
#include "tests/support/handover.h"
#include "tests/support/nearness.h"
#include "tests/support/scratch.h"
#include "tests/support/shapes.h"
#include "tests/support/steps.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

/// Rig { Spare, Left, Right (turned and scaled) }: two cubes of side 2 at x = 0 and 5, and one far away.
enum : NodeId { Rig, Spare, Left, Right };
SceneData rig() {
    SceneData data;
    data.add(Node{"Rig"});
    addObject(data, "Spare", boxMesh(Vec3(3.0)), Affine::translate({0, 0, 20}), Rig);
    addObject(data, "Left", boxMesh(Vec3(2.0)), {}, Rig);
    addObject(data, "Right", boxMesh(Vec3(1.0)), {rotationFromEuler({0, 90, 0}) * 2.0, {5, 0, 0}}, Rig);
    return data;
}

/// With a distance of 3 between two corners, and the gap.
Document measuredRig(std::size_t budget = Document::defaultBudget) {
    Document document(SceneIndex(Scene(rig())), {}, budget);
    take(document, "measure distance 1,1,1@/*/Left 4,1,1@/*/Right");
    take(document, "measure-gap /*/Left /*/Right");
    return document;
}

const std::vector<Measurement>& measurementsOf(const Document& document) {
    return document.scene().data().measurements;
}

/// An OBJ of a flat ring of radius 2. Its hole is drawn out along x by `slot`.
QByteArray washer(int sides, double radius, double slot) {
    QByteArray obj = "o Plate\n";
    for (int side = 0; side <= sides; ++side) {
        const double angle = glm::radians(360.0 * side / sides);
        const Vec2 out(std::cos(angle), std::sin(angle));
        const double x = radius * out.x + (out.x * slot > 1e-6 ? slot : 0);
        obj += QString::asprintf("v %.9f %.9f 0\nv %.9f %.9f 0\n", x, radius * out.y, 2 * out.x, 2 * out.y).toUtf8();
        obj += side > 0 ? "f -4 -3 -1 -2\n" : "";
    }
    return obj;
}

} // namespace

class MeasurementsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachIsAStepThatModifies() {
        Document document = measuredRig();
        const std::vector<Measurement> both = measurementsOf(document);
        const Document::Version saved = document.version();
        for (const auto& [step, left] : {std::pair("remove-measurements last", 1U), {"remove-measurements", 0U}}) {
            take(document, step);
            QVERIFY(measurementsOf(document).size() == left && document.version() != saved);
            QVERIFY(undo(document).measurements);
            QVERIFY(measurementsOf(document) == both && document.version() == saved);
        }
        take(document, "set-section 0,0,0 1,1,1");
        QVERIFY(document.version() != saved);
    }

    void itsWordsTakeItAgain() {
        SceneData data = rig();
        data.names[Left] = "a \"b\"@c/d";
        for (const Measurement& measurement :
             {Measurement{Measurement::Angle, {{{0.1, 0, 0}, {1e-7, 2, 3}, {4, 5, 6}}}, {Left, none, Right}},
              Measurement{Measurement::Diameter, {{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}}, {Left, Left, Left}}}) {
            Document document{SceneIndex(Scene(data))};
            take(document, op::Measure::of(document.scene(), measurement).words());
            QVERIFY(measurementsOf(document) == std::vector{measurement});
        }
    }

    void mistakesAreTold() {
        Document document = measuredRig();
        for (const char* step : {"measure angle 0,0,0 1,1,1", "measure distance 0,0,0 far", "measure gap 0,0,0 1,1,1",
                                 "measure distance 0,0,0 1e16,0,0", "measure-gap /*/Left /*/Left"}) {
            QVERIFY2(!errorFrom([&] { return take(document, step); }).isEmpty(), step);
        }
        QVERIFY(take(document, "measure-gap /*/Left /*/Gone").contains("/*/Gone"));
        QCOMPARE(measurementsOf(document).size(), 2U);
    }

    void aDiameterGoesWhenItsCircleIsStretched() {
        for (const auto& [step, left] : {std::pair("scale 2,2,2", 1U), {"scale 1,3,1", 1U}, {"scale 2,1,1", 0U}}) {
            Document document{SceneIndex(Scene(rig()))};
            take(document, "measure diameter 0,0,0@/*/Left 1,0,0@/*/Left 0,0,1@/*/Left");
            QCOMPARE(take(document, step, {Left}).contains("no longer hold"), left == 0);
            QCOMPARE(measurementsOf(document).size(), left);
        }
    }

    void aReloadKeepsOnlyWhatStillHolds_data() {
        QTest::addColumn<QString>("point");
        QTest::addColumn<QByteArray>("corners");
        QTest::addColumn<bool>("holds");
        const auto row = [](const char* point, const char* corners, bool holds) {
            QTest::addRow("%s: %s", point, corners) << point << QByteArray(corners) << holds;
        };
        for (const char* point : {"4,0,0", "4.2,0,0"}) { // a corner, and beside one as the centre of a hole is
            row(point, "4 0 0,4 1 0,0 2 0", true);
            row(point, "5 0 0,5 1 0,0 1 0", false);
            row(point, "3 0 0,3 1 0,0 1 0", false);
        }
        row("3.5,0.2,0", "5 0 0,5 1 0,0 1 0", true);
        row("3.5,0.2,0", "4 0 0,4 1 1,0 1 1", false);
    }
    void aReloadKeepsOnlyWhatStillHolds() {
        QFETCH(QString, point);
        QFETCH(QByteArray, corners);
        QFETCH(bool, holds);
        const auto plate = [](QByteArray others) {
            return "o Plate\nv 0 0 0\nv " + others.replace(',', "\nv ") + "\nf 1 2 3 4\n";
        };
        Handover job("plate.obj", plate("4 0 0,4 1 0,0 1 0"));
        job.runner->run(Step::parse(QString("measure distance 0,0,0@/* %1@/*").arg(point)));
        job.put("next.obj", plate(corners));
        job.run("replace plate @next.obj");
        QCOMPARE(job.scene().data().measurements.size(), holds ? 1U : 0U);
        QCOMPARE(job.context.texts(true).join(' ').contains("what you measured"), !holds);
    }

    void aReloadKeepsTheCentreOfAHole_data() {
        QTest::addColumn<QByteArray>("next");
        QTest::addColumn<bool>("holds");
        QTest::newRow("finer") << washer(32, 0.5, 0) << true;
        QTest::newRow("wider") << washer(24, 0.6, 0) << true;
        QTest::newRow("a slot to the left") << washer(24, 0.5, -0.8) << false;
        QTest::newRow("a slot to the right") << washer(24, 0.5, 0.8) << false;
    }
    void aReloadKeepsTheCentreOfAHole() {
        QFETCH(QByteArray, next);
        QFETCH(bool, holds);
        Handover job("plate.obj", washer(24, 0.5, 0));
        job.runner->run(Step::parse(u"measure distance 0,0,0@/* 2,0,0@/*"));
        job.put("next.obj", next);
        job.run("replace plate @next.obj");
        QCOMPARE(job.scene().data().measurements.size(), holds ? 1U : 0U);
    }

    void itFollowsItsObjects_data() {
        QTest::addColumn<QString>("step");
        QTest::addColumn<NodeSet>("nodes");
        QTest::addColumn<Vec3>("end");
        QTest::addColumn<double>("gap");
        const auto row = [](const char* step, const NodeSet& nodes, const Vec3& end = {4, 1, 1}, double gap = 3) {
            QTest::addRow("%s, on %u", step, *nodes.begin()) << step << nodes << end << gap;
        };
        row("move 2,0,0", {Right}, {6, 1, 1}, 5);
        row("move 0,2,0", {Rig}, {4, 3, 1});
        row("rotate 0,180,0", {Right}, {6, 1, -1});
        row("scale 2,2,2", {Right}, {3, 2, 2}, 2);
        row("explode 1", {Left, Right}, {6.5, 1, 1}, 8);
        for (const char* step : {"group", "pivot bottom", "apply-transform", "apply-transform all", "duplicate", "hide",
                                 "move-into", "new-material Red", "rename Other"}) {
            row(step, {Right});
        }
        for (const char* step : {"ungroup", "pivot 9,9,9", "share-meshes", "apply-transform all"}) {
            row(step, {Rig});
        }
        row("merge all", {Right, Spare});
        row("delete", {Spare});
    }

    void itFollowsItsObjects() {
        QFETCH(QString, step);
        QFETCH(NodeSet, nodes);
        QFETCH(Vec3, end);
        QFETCH(double, gap);
        Document document = measuredRig();
        const std::vector<Measurement> before = measurementsOf(document);
        take(document, step, nodes);
        QCOMPARE(measurementsOf(document).size(), 2U);
        QVERIFY(isAt(measurementsOf(document)[0].points[1], end));
        QCOMPARE_LT(std::abs(measurementsOf(document)[1].value() - gap), 1e-6);

        take(document, "move 0,0,7", document.scene().nodes());
        QVERIFY(isAt(measurementsOf(document)[0].points[1], end + Vec3(0, 0, 7)));
        goTo(document, 2);
        QVERIFY(measurementsOf(document) == before);
    }

    void itPassesToTheMergedObjectAndOnToItsPiece() {
        Document document = measuredRig();
        take(document, "merge all", {Rig});
        QCOMPARE(measurementsOf(document)[1].kind, Measurement::Distance);
        take(document, "split loose", document.scene().nodes());
        take(document, "move 1,0,0", {measurementsOf(document)[0].objects[1]});
        QVERIFY(isAt(measurementsOf(document)[0].points[0], {1, 1, 1}));
        QVERIFY(isAt(measurementsOf(document)[0].points[1], {5, 1, 1}));
    }

    void itGoesAndComesBackWithItsObject() {
        Document document = measuredRig();
        take(document, "measure distance 0,0,0 1,0,0");
        take(document, "delete", {Right});
        QCOMPARE(measurementsOf(document).size(), 1U);
        undo(document);
        QCOMPARE(measurementsOf(document).size(), 3U);
    }

    void itOutlastsATidying() {
        Document document = measuredRig(0);
        take(document, "delete", {Spare});
        take(document, "move 1,0,0", {Right});
        document.tidy();
        for (int round = 0; round < 2; ++round, undo(document)) {
            QCOMPARE(document.scene().idLimit(), 3U);
            QCOMPARE(document.scene().name(measurementsOf(document).at(0).objects[1]), "Right");
        }
    }
};

QTEST_GUILESS_MAIN(MeasurementsTest)
#include "measurements_test.moc"
