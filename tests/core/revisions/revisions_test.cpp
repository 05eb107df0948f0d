#include "core/revisions/counterpart.h"
#include "tests/core/revisions/designs.h"
#include "tests/support/rounds.h"
#include "tests/support/scratch.h"
#include "tests/support/shapes.h"

#include <QTest>

namespace lariat::test {
namespace {

Comparison compared(const SceneData& before, const SceneData& after, const CompareOptions& options = {}) {
    Progress progress;
    return compare(Revision(Scene(before)), Revision(Scene(after)), progress, options);
}

SceneData single(MeshData mesh, const Affine& local = {}) {
    SceneData data;
    addObject(data, "It", std::move(mesh), local, data.add(Node{"Model"}));
    return data;
}

} // namespace

class RevisionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void findsJustTheChangesThatWereMade_data() {
        QTest::addColumn<bool>("guids");
        QTest::addColumn<double>("baked");
        QTest::addColumn<double>("far");
        QTest::newRow("by path") << false << 0.0 << 0.0;
        QTest::newRow("by path, some baked") << false << 0.5 << 0.0;
        QTest::newRow("by path, on a survey site") << false << 0.5 << 5e6;
        QTest::newRow("by GUID") << true << 0.0 << 0.0;
        QTest::newRow("by GUID, all baked") << true << 1.0 << 0.0;
    }
    void findsJustTheChangesThatWereMade() {
        QFETCH(bool, guids);
        QFETCH(double, baked);
        QFETCH(double, far);
        const Vec3 site(far, 0, -far);
        for (int seed = 0; seed < rounds(15); ++seed) {
            Random random(seed);
            Design design = randomDesign(random, 80, guids, site);
            const Drawing before = draw(design, random, baked, site);
            QCOMPARE(summarize(compared(before.data, draw(design, random, 1 - baked, site).data)), "80 unchanged");
            const Record record = revise(design, random);
            const Drawing after = draw(design, random, baked, site);
            const Comparison comparison = compared(before.data, after.data);

            std::map<int, Fate> found;
            for (const Fate fate : fates) {
                for (const Difference& each : comparison[fate]) {
                    const int serial =
                        fate == Fate::Added ? after.serials.at(each.after) : before.serials.at(each.before);
                    QVERIFY2(record.fates.contains(serial) && record.fates.at(serial) == fate,
                             qPrintable(QString("seed %1: %2 is not %3").arg(seed).arg(serial).arg(wordFor(fate))));
                    QVERIFY(found.emplace(serial, fate).second);
                    QVERIFY(!record.shifts.contains(serial) ||
                            std::abs(each.distance - record.shifts.at(serial)) < 1e-5);
                }
            }
            for (const auto& [serial, fate] : record.fates) {
                QVERIFY2(found.contains(serial),
                         qPrintable(QString("seed %1: %2 was %3").arg(seed).arg(serial).arg(wordFor(fate))));
            }
            for (const auto& [id, serial] : before.serials) {
                QVERIFY(!design.contains(serial) || after.serials.at(comparison.successors[id]) == serial);
            }
        }
    }

    void judgesShapes_data() {
        QTest::addColumn<SceneData>("before");
        QTest::addColumn<SceneData>("after");
        QTest::addColumn<QString>("summary");
        const auto row = [](const char* name, const MeshData& before, const MeshData& after, const Affine& local,
                            const char* summary) {
            QTest::newRow(name) << single(before) << single(after, local) << summary;
        };
        const MeshData cube = boxMesh(Vec3(1));
        const MeshData fine = sheetMesh(1, 5, 5);
        MeshData holed = fine;
        holed.indices.erase(holed.indices.begin() + 72, holed.indices.begin() + 78);
        holed.parts.front().count -= 6;
        MeshData wire;
        wire.positions = {{0, 0, 0}, {1, 0, 0}, {1, 2, 0}};
        wire.indices = {0, 1, 1, 2};
        wire.closePart(Primitive::Lines);
        const char* const same = "1 unchanged";
        const char* const moved = "1 moved, 0 unchanged";
        const char* const reshaped = "1 reshaped, 0 unchanged";
        row("turned onto itself", cube, cube, {zUpToYUp}, same);
        row("turned about its centre", cube, cube, {rotationFromEuler({0, 30, 0})}, moved);
        row("in another unit", cube, boxMesh(Vec3(1000)), Affine::scale(Vec3(0.001)), same);
        row("within the tolerance", cube, cube, Affine::translate({5e-5, 0, 0}), same);
        row("beyond it", cube, cube, Affine::translate({2e-4, 0, 0}), moved);
        row("tiny", boxMesh(Vec3(1e-4)), boxMesh(Vec3(1e-4)), Affine::translate({5e-5, 0, 0}), moved);
        row("cut into other triangles", sheetMesh(1), fine, {}, same);
        row("cut so and moved", sheetMesh(1), fine, Affine::translate({1, 2, 3}), moved);
        row("with a hole", sheetMesh(1), holed, {}, reshaped);
        row("flattened", cube, cube, Affine::scale({1, 0, 1}), reshaped);
        row("lines", wire, wire, {rotationFromEuler({0, 30, 0}), {1, 0, 0}}, moved);
        row("longer lines", wire, wire, Affine::scale({1, 2, 1}), reshaped);
    }
    void judgesShapes() {
        QFETCH(SceneData, before);
        QFETCH(SceneData, after);
        QTEST(summarize(compared(before, after)), "summary");
        QTEST(summarize(compared(after, before)), "summary");
        QCOMPARE(compared(after, after).unchanged, 1U);
    }

    void aChosenToleranceCounts() {
        const SceneData longer = single(boxMesh({1.004, 1, 1}));
        QCOMPARE(compared(single(boxMesh(Vec3(1))), longer, {0.001}).unchanged, 0U);
        QCOMPARE(compared(single(boxMesh(Vec3(1))), longer, {0.003}).unchanged, 1U);
    }

    void matchesByGuidOrPath_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::addColumn<QString>("summary");
        QTest::newRow("renamed") << "/A@0 /B@1" << "/A@0 /C@1" << "1 added, 1 removed, 1 unchanged";
        QTest::newRow("renamed, with a GUID") << "/A@0#a" << "/C@0#a" << "1 changed, 0 unchanged";
        QTest::newRow("regrouped") << "/A@0 G/B@1" << "/A@0 H/B@1" << "1 added, 1 removed, 1 unchanged";
        QTest::newRow("regrouped, with a GUID") << "G/A@0#a H/B@1#b" << "H/A@0#a H/B@1#b" << "1 changed, 1 unchanged";
        QTest::newRow("the tree is lost") << "G/A@0 H/B@1" << "/A@0 /B@2" << "1 moved, 1 unchanged";
        QTest::newRow("GUIDs before places") << "/A@0#a /A@1#b" << "/A@1#a /A@0#b" << "2 moved, 0 unchanged";
        QTest::newRow("another GUID elsewhere")
            << "/A@0#a /B@1#b" << "/A@0#a /B@2#c" << "1 added, 1 removed, 1 unchanged";
        QTest::newRow("another GUID in place") << "/A@0#a /B@1#b" << "/A@0#a /B@1#c" << "1 changed, 1 unchanged";
        QTest::newRow("all GUIDs are new") << "/A@0#a /B@1#b" << "/A@0#c /B@2#d" << "1 moved, 1 unchanged";
        QTest::newRow("one GUID twice") << "/A@0#a /A@1#a" << "/A@1#a" << "1 removed, 1 unchanged";
        QTest::newRow("copies in one place") << "/A@0 /A@0" << "/A@0 /A@0 /A@0" << "1 added, 2 unchanged";
        QTest::newRow("from nothing") << "" << "/A@0" << "1 added, 0 unchanged";
    }
    void matchesByGuidOrPath() {
        QFETCH(QString, before);
        QFETCH(QString, after);
        QTEST(summarize(compared(boxes(before), boxes(after))), "summary");
    }

    void aRowThatMovedTogetherKeepsItsOrder() {
        const Comparison comparison = compared(boxes("/A@0 /A@1 /A@2 /A@3"), boxes("/A@3.9 /A@2.9 /A@1.9 /A@0.9"));
        QCOMPARE(comparison.successors, std::vector<NodeId>({0, 4, 3, 2, 1}));
    }

    void aMirrorImageIsNotTakenForOneThatMoved() {
        Random random(1);
        const MeshData mesh = lump(random)->data();
        const auto brackets = [&](std::initializer_list<std::pair<double, double>> placesAndSides) {
            SceneData data;
            data.add(Node{"Model"});
            for (const auto& [x, side] : placesAndSides) {
                addObject(data, "Bracket", mesh, Affine::translate({x, 0, 0}) * Affine::scale({1, 1, side}), 0);
            }
            return data;
        };
        QCOMPARE(summarize(compared(brackets({{0, 1}, {20, 1}}), brackets({{5, -1}, {20, 1}}))),
                 "1 added, 1 removed, 1 unchanged");
        QCOMPARE(summarize(compared(brackets({{0, 1}, {10, -1}}), brackets({{2, -1}, {13, 1}}))),
                 "2 moved, 0 unchanged");
    }

    void whatIsInAGroupGoesWithItToAnotherStorey() {
        SceneData before = boxes("Low/A@0#a High/B@1#b Stair/Step@2#s");
        for (const NodeId group : {1, 3, 5}) {
            before.properties[group] = makeProperties({{"IFC GUID", before.names.at(group)}});
        }
        before.parents[5] = 1;
        SceneData after = before;
        after.names[1] = "Ground"; // which moves nothing
        QCOMPARE(summarize(compared(before, after)), "3 unchanged");
        after.parents[5] = 3;
        const Comparison comparison = compared(before, after);
        QCOMPARE(summarize(comparison), "1 changed, 2 unchanged");
        QCOMPARE(describe(comparison[Fate::Changed].at(0), Fate::Changed, Scene(before), Scene(after)).join(""),
                 "group: Low → High");
    }

    void aPartChangesWithTheElementThatItIsOf_data() {
        QTest::addColumn<QByteArray>("ifcClass");
        QTest::addColumn<QString>("summary");
        QTest::newRow("a stair") << QByteArray("IfcStair") << "2 changed, 1 unchanged";
        QTest::newRow("a storey") << QByteArray("IfcBuildingStorey") << "3 unchanged";
        QTest::newRow("a room") << QByteArray("IfcSpace") << "3 unchanged";
    }
    void aPartChangesWithTheElementThatItIsOf() {
        QFETCH(QByteArray, ifcClass);
        const auto rated = [&](const char* rating) {
            SceneData data = boxes("Whole/A@0#a Whole/B@1#b /C@2#c");
            data.properties[1] =
                makeProperties({{"IFC GUID", "w"}, {ifcClassKey, ifcClass.constData()}, {"Fire", rating}});
            return data;
        };
        const Comparison comparison = compared(rated("30"), rated("60"));
        QTEST(summarize(comparison), "summary");
        for (const Difference& part : comparison[Fate::Changed]) {
            QCOMPARE(describe(part, Fate::Changed, Scene(rated("30")), Scene(rated("60"))).join(""),
                     "of Whole: Fire: 30 → 60");
        }
    }

    void saysWhichPropertiesDiffer() {
        SceneData before = single(boxMesh(Vec3(1)));
        SceneData after = before;
        before.properties[1] = makeProperties({{"Fire", "30"},
                                               {"Gone", "x"},
                                               {"Width", "0.3", Property::Scalar},
                                               {"Serial", "12345678901"},
                                               {"Room", "1.10"}});
        after.properties[1] = makeProperties({{"Width", "0.30000000000000004", Property::Scalar},
                                              {"Room", "1.1"},
                                              {"Serial", "12345678902"},
                                              {"Fire", "60"}});
        after.materials[0].colour.r = 0.1F;
        const Difference difference = compared(before, after)[Fate::Changed].at(0);
        QCOMPARE(describe(difference, Fate::Changed, Scene(before), Scene(after), 3).join("; "),
                 "another material; Fire: 30 → 60; Room: 1.10 → 1.1; Serial: 12345678901 → 12345678902; and 1 more");
    }

    void aFileGoesWhereTheUserHasPutItsModel() {
        const Scene file(asModel(boxes("/A@0 /B@1 /C@2 /D@3 /E@4")));
        const auto shiftAfterMoving = [&](const NodeSet& nodes) {
            SceneData data = file.data();
            for (const NodeId id : nodes) {
                data.locals[id].translation.x += 10;
            }
            return counterpartOf(file, Scene(data)).placing.translation.x;
        };
        QCOMPARE(shiftAfterMoving({0}), 10);
        QCOMPARE(shiftAfterMoving(file.objects()), 10);
        QCOMPARE(shiftAfterMoving({1, 2}), 0);
    }

    void aFileCanStandForOnePart() {
        SceneData data = boxes("G/A@0 G/B@3");
        data.locals[1] = {zUpToYUp, {1, 2, 3}};
        SceneData part;
        addObject(part, "B", boxMesh({0.5, 0.5, 0.6}));
        const Counterpart counterpart = counterpartOf(Scene(part), Scene(data));
        QCOMPARE(counterpart.tops, std::vector<NodeId>{3});
        QVERIFY(nearlyEqual(counterpart.placing, Scene(data).world(3)));
    }

    void aModelIsFoundInTheGroupThatTheUserMade() {
        SceneData file = boxes("/A@0 /B@1 /New@2");
        file.names[0] = "Second revision";
        QCOMPARE(counterpartOf(Scene(file), Scene(boxes("First/A@0 First/B@1 Other/C@5"))).tops,
                 std::vector<NodeId>{1});
        QCOMPARE(counterpartOf(Scene(file), Scene(boxes("G/A@0 H/B@1"))).tops, std::vector<NodeId>{0});
    }

    void ofEqualModelsTheSelectedOneIsCompared() {
        SceneData data = boxes("/A@0");
        const NodeId second =
            addObject(data, "A", boxMesh(Vec3(0.5)), {}, data.add(Node{"Model", none, Affine::translate({0, 9, 0})}));
        const Scene scene(data);
        QCOMPARE(counterpartOf(Scene(boxes("/A@0")), scene, {second}).tops, std::vector{scene.parent(second)});
        QCOMPARE(counterpartOf(Scene(boxes("/A@0")), scene).tops, std::vector<NodeId>{0});
        SceneData stranger = boxes("/Z@0");
        stranger.names[0] = "Other";
        QVERIFY(errorFrom([&] { return counterpartOf(Scene(stranger), scene); }).contains("nothing in common"));
    }

    void aComparisonCanBeCancelled() {
        const Scene scene(boxes("/A@0"));
        Progress progress;
        progress.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, static_cast<void>(compare(Revision(scene), Revision(scene), progress)));
    }
};

} // namespace lariat::test

QTEST_GUILESS_MAIN(lariat::test::RevisionsTest)
#include "revisions_test.moc"
