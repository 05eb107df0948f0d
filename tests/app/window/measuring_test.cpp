#include "core/operations/measuring.h"
#include "core/operations/sections.h"
#include "core/operations/transforms.h"
#include "tests/app/window/driver.h"
#include "tests/support/surfaces.h"

#include "core/spatial/snap/readings.h"
#include "tests/support/shapes.h"

#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QSlider>

#include <numbers>

namespace lariat::test {
namespace {

void addBox(SceneData& scene, const std::string& name, const Vec3& centre, const Vec3& size = Vec3(1.0)) {
    addObject(scene, name, boxMesh(size), Affine::translate(centre));
}

/// An open tube of radius 1.25 about the x axis.
SceneData tube() {
    constexpr std::uint32_t facets = 20;
    MeshData mesh;
    for (std::uint32_t i = 0; i < facets; ++i) {
        const double angle = 2 * std::numbers::pi * i / facets;
        for (const double x : {-2.0, 2.0}) {
            mesh.positions.emplace_back(x, 1.25 * std::cos(angle), 1.25 * std::sin(angle));
        }
        for (const std::uint32_t corner : {0, 1, 3, 0, 3, 2}) {
            mesh.indices.push_back((2 * i + corner) % (2 * facets));
        }
    }
    mesh.closePart(Primitive::Triangles);
    SceneData scene;
    addObject(scene, "Tube", mesh);
    return scene;
}

/// "Pipe1" to "Pipe3" and a "Valve" end to end, with a "Pipe4" beyond that; a "Loose" one half a metre above the
/// first; and below them a "Room" with a "Chair" in it, twice.
SceneData pipeRun() {
    SceneData scene;
    double x = -2;
    for (const char* name : {"Pipe1", "Pipe2", "Pipe3", "Valve", "Pipe4"}) {
        addBox(scene, name, {x++, 0, 0});
    }
    addBox(scene, "Loose", {-2, 1.5, 0});
    addBox(scene, "Room", {0, -3.2, 0}, Vec3(2.0));
    addBox(scene, "Chair", {0, -3.2, 0}, Vec3(0.5));
    addBox(scene, "Twin", {0, -3.2, 0}, Vec3(0.5));
    return scene;
}

QString readings(Driver& d) {
    QStringList texts;
    std::ranges::transform(d.editor.viewState().measurements(), std::back_inserter(texts),
                           [](const Measurement& each) { return readingOf(each); });
    return texts.join('|');
}

QString lastWords(Driver& d) {
    return d.editor.history()[d.editor.history().done() - 1].step->text();
}

/// Whether the picture has the colour of a measurement next to `place`.
bool drawnNear(const QImage& picture, const QPoint& place) {
    for (int i = 0; i < 25; ++i) {
        const QColor colour = picture.pixelColor(place + QPoint(i % 5 - 2, i / 5 - 2));
        if (colour.red() > 180 && colour.green() > 160 && colour.blue() < colour.green() - 60) {
            return true;
        }
    }
    return false;
}

} // namespace

class MeasuringTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { isolateApplication(); }

    void theCursorSaysWhatItSnapsTo() {
        Driver d;
        d.key(Qt::Key_D);
        for (const auto& [place, label] : {std::pair(d.at(0.5, 0.5, 0.5) + QPoint(3, -3), "Vertex: Middle"),
                                           {d.at(0, 0.5, 0.5) + QPoint(3, -3), "Midpoint: Middle"},
                                           {d.at(0.25, 0.5, 0.5), "Edge: Middle"},
                                           {d.at(0, 0, 0.5), "Face: Middle"},
                                           {d.at(1.5, 1.5), ""}}) {
            d.move(place);
            QCOMPARE(d.viewport.label(), label);
        }
    }

    void snappingGoesThroughACapOnlyInAPlan_data() {
        QTest::addColumn<double>("sideways");
        QTest::addColumn<double>("height");
        QTest::addColumn<bool>("snaps");
        QTest::newRow("a plan") << 0.0 << 8.0 << true;
        QTest::newRow("orthographic, at a slant") << 3.0 << 8.0 << false;
        QTest::newRow("perspective") << 0.0 << 0.0 << false;
    }
    void snappingGoesThroughACapOnlyInAPlan() {
        QFETCH(double, sideways);
        QFETCH(double, height);
        SceneData scene;
        addBox(scene, "Wall", Vec3(0.0), {6, 6, 2});
        addBox(scene, "Buried", {0, 0, -0.5}, {1, 1, 0.5});
        Driver d(scene);
        d.editor.perform(op::SetSection{Box{Vec3(-9.0), {9, 9, 0}}});
        d.finishJobs();
        d.editor.viewState().setCamera({.eye = {sideways, 0, 14}, .height = height});
        d.key(Qt::Key_D);
        d.move(d.at(0.5, 0.5, -0.25));
        QTEST(d.viewport.label() == "Vertex: Buried", "snaps");
    }

    void aDistanceIsTakenAcrossAnOrbitAndDrawn() {
        Driver d;
        d.key(Qt::Key_D);
        d.click(d.at(-2.5, -0.5, 0.5) + QPoint(2, 3));
        const Camera before = d.editor.viewState().camera();
        d.drag({{300, 100}, {310, 105}, {330, 120}});
        QVERIFY(d.editor.viewState().camera() != before);
        d.click(d.at(0.5, 3, 0.5) + QPoint(-3, 2));
        QCOMPARE(readings(d), "4.610 m");
        QVERIFY(partsOf(d.editor.viewState().measurements().front()) == Vec3(3, 3.5, 0));
        QVERIFY(d.editor.selection().empty());
        d.run("copy-measurements");
        QVERIFY(QGuiApplication::clipboard()->text().endsWith("\tm\t3\t3.5\t0\n"));

        d.key(Qt::Key_Escape);
        QVERIFY(!d.editor.settings().measures());
        const QPoint onLine = d.at(-1.9, 0.2, 0.5);
        QVERIFY(drawnNear(d.viewport.grab().toImage(), onLine));
        d.key(Qt::Key_D, Qt::AltModifier);
        QVERIFY(!drawnNear(d.viewport.grab().toImage(), onLine));
    }

    void aDistanceIsSquareToParallelFacesAndFlatInAPlan() {
        SceneData scene;
        addObject(scene, "Wall", boxMesh({2, 3, 1}), Affine::translate({-2, 0, 0}));
        addObject(scene, "Sill", boxMesh({2, 2, 0.4}), Affine::translate({2, 0, -0.8}));
        Driver d(scene);
        Camera camera = d.editor.viewState().camera();
        camera.height = 0;
        d.editor.viewState().setCamera(camera);
        d.key(Qt::Key_D);
        d.click(d.at(-2.3, 0.6, 0.5));
        d.click(d.at(2.4, -0.3, -0.6));
        QCOMPARE(readings(d), "1.100 m");

        camera.height = 8;
        d.editor.viewState().setCamera(camera);
        for (const auto& [from, to, reading] : {std::tuple(Vec2(-1, 1.5), Vec2(1, -1), "3.202 m"),      // corners
                                                std::tuple(Vec2(-1, 0.7), Vec2(1, -0.5), "2.000 m")}) { // edges
            d.run("clear-measurements");
            d.click(d.at(from.x, from.y));
            d.click(d.at(to.x, to.y));
            QCOMPARE(readings(d), reading);
        }
    }

    void anAngleTakesThreeClicksAndEachCanBeTakenBack() {
        Driver d;
        d.key(Qt::Key_A);
        d.click(d.at(0.5, -0.5, 0.5));
        d.click(d.at(3.5, 0.5, 0.5));
        d.key(Qt::Key_Backspace);
        d.click(d.at(-0.5, -0.5, 0.5));
        d.click(d.at(-0.5, -0.5, 0.5)); // as a double click does
        d.click(d.at(0.5, 0.5, 0.5));
        QCOMPARE(readings(d), "45.00°");
        d.click(d.at(0.5, -0.5, 0.5));
        d.key(Qt::Key_Escape);
        QCOMPARE(readings(d), "45.00°");
        d.key(Qt::Key_Backspace);
        QCOMPARE(readings(d), "");
        d.key(Qt::Key_W);
        QVERIFY(!d.editor.settings().measures());
    }

    void aGapIsOfTwoClickedOrSelectedObjects() {
        Driver d;
        d.key(Qt::Key_D, Qt::ShiftModifier);
        d.click(d.at(-3, 0));
        QCOMPARE(d.previewed(), "Left");
        d.click(d.at(0, 2.5));
        QCOMPARE(readings(d), "Gap 2.500 m");
        d.key(Qt::Key_Q);
        d.editor.select({d.id("Middle"), d.id("Buried")}, Combine::Replace, "Select");
        d.key(Qt::Key_D, Qt::ShiftModifier);
        QCOMPARE(readings(d), "Gap 2.500 m|Gap 1.250 m");
    }

    void aDiameterTakesOneClickAndIsSavedWithTheView() {
        const QTemporaryDir folder;
        Driver d(tube());
        d.key(Qt::Key_A, Qt::ShiftModifier);
        d.click(d.at(0, 3));
        d.click(d.at(0.3, 0.2, 1.2));
        d.click(d.at(2, 0.2, 1.22));
        QCOMPARE(readings(d), "Ø 2.500 m|Ø 2.500 m");
        const std::vector<Measurement> taken = d.editor.viewState().measurements();
        QCOMPARE_LE(glm::distance(taken[1].points[0], Vec3(2, 0, 0)), 1e-5);

        d.savePicture(folder.filePath("view.png"), d.viewport.width(), 1);
        QVERIFY(drawnNear(QImage(folder.filePath("view.png")), d.at(2, 0, 1.25)));
        d.window.files().save(folder.filePath("tube.lariat"));
        d.run("new");
        QCOMPARE(readings(d), "");
        d.window.imports().open({folder.filePath("tube.lariat")});
        d.finishJobs();
        QVERIFY(d.editor.viewState().measurements() == taken);
    }

    void theFirstPointGoesWithItsObjectUntilTheSecondIsTaken() {
        Driver d;
        d.key(Qt::Key_D);
        d.click(d.at(-2.5, -0.5, 0.5));
        d.editor.perform(op::Move{{1, 0, 0}}, NodeSet{d.id("Left")});
        d.click(d.at(2.5, -0.5, 0.5));
        QCOMPARE(readings(d), "4.000 m");
    }

    void aMeasurementIsAStepAndFollowsADragAndAnExplodedView() {
        const QTemporaryDir folder;
        Driver d;
        d.window.files().save(folder.filePath("yard.lariat"));
        d.key(Qt::Key_D);
        d.click(d.at(-2.5, -0.5, 0.5));
        QVERIFY(!d.window.isWindowModified());
        d.click(d.at(2.5, -0.5, 0.5));
        QVERIFY(d.window.isWindowModified());
        QCOMPARE(d.recipe().section('\n', 0, 0),
                 "measure distance -2.5,-0.5,0.5@/*/Row/Left 2.5,-0.5,0.5@/*/Row/Right");

        d.editor.select({d.id("Row")}, Combine::Replace, "Select");
        d.run("explode");
        LARIAT_TRY_COMPARE(readings(d), "11.000 m");
        d.editor.perform(op::RemoveMeasurements());
        d.run("undo");
        LARIAT_TRY_COMPARE(readings(d), "11.000 m");
        d.key(Qt::Key_W);
        QCOMPARE(readings(d), "5.000 m");

        d.click(d.at(3, 0));
        d.press(d.at(3, 0));
        d.move(d.at(3, 2));
        QVERIFY(drawnNear(d.viewport.grab().toImage(), d.at(-1.5, -0.1, 0.5)));
        d.release(d.at(3, 2));
        QCOMPARE_GT(d.editor.viewState().measurements().front().value(), 5.3);
    }

    void theInspectorGivesAreaAndVolume() {
        Driver d;
        const auto figures = [&] {
            return d.window.findChild<QLabel*>("area")->text() + '|' + d.window.findChild<QLabel*>("volume")->text();
        };
        d.editor.select({d.id("Middle"), d.id("Buried")}, Combine::Replace, "Select");
        LARIAT_TRY_COMPARE(figures(), "7.5 m²|1.125 m³");
        d.editor.select({d.id("Wire")}, Combine::Add, "Select");
        LARIAT_TRY_COMPARE(figures(), "7.5 m²|1.125 m³\nSolids only: 2 of 3");
        d.editor.select({d.id("Wire")}, Combine::Replace, "Select");
        LARIAT_TRY_COMPARE(figures(), "0 m²|None: no closed solid");
        d.editor.select({d.id("Middle")}, Combine::Replace, "Select");
        d.editor.perform(op::Scale{Vec3(0.02)});
        LARIAT_TRY_COMPARE(figures(), "24 cm²|8 cm³");
    }

    void selectingByPlaceIsARecipeStep_data() {
        for (const char* column : {"from", "command", "selected", "words"}) {
            QTest::addColumn<QString>(column);
        }
        QTest::newRow("touching") << "Pipe2" << "select-touching" << "Pipe1 Pipe3" << "select touching selected";
        QTest::newRow("grow") << "Pipe1" << "select-grow" << "Pipe1 Pipe2" << "select selected or touching selected";
        QTest::newRow("connected") << "Pipe1" << "select-connected" << "Pipe1 Pipe2 Pipe3 Pipe4 Valve"
                                   << "select connected to selected";
        QTest::newRow("through") << "Pipe1" << "select-connected-through" << "Pipe1 Pipe2 Pipe3"
                                 << "select connected to selected through (name = Pipe* or name = Loose)";
        QTest::newRow("inside") << "Room" << "select-inside" << "Chair Twin" << "select inside selected";
        QTest::newRow("duplicates") << "Room" << "select-duplicates" << "Twin" << "select-duplicates";
    }
    void selectingByPlaceIsARecipeStep() {
        QFETCH(QString, from);
        QFETCH(QString, command);
        Driver d(pipeRun());
        d.editor.select({d.id(from.toStdString())}, Combine::Replace, "Select");
        if (command.endsWith("through")) {
            d.answerWith(
                [](QDialog& dialog) { dialog.findChild<QLineEdit*>()->setText("name = Pipe* or name = Loose"); });
        }
        d.run(command);
        QTEST(d.selected(), "selected");
        QTEST(lastWords(d), "words");
    }

    void theSliderLightsUpWhatIsNear() {
        Driver d(pipeRun());
        d.click(d.at(-2, 0));
        d.key(Qt::Key_N, Qt::ShiftModifier);
        const auto* bar = d.window.findChild<QWidget*>("nearby");
        const auto* slider = bar->findChild<QSlider*>();
        const int middle = slider->height() / 2;
        d.press({slider->width() * 3 / 5, middle}, {}, Qt::LeftButton, slider);
        d.move({slider->width(), middle}, {}, slider);
        LARIAT_TRY_COMPARE(d.previewed(), d.names(d.editor.scene().objects()));
        d.move({0, middle}, {}, slider);
        LARIAT_TRY_COMPARE(d.previewed(), "Pipe1 Pipe2");
        d.release({0, middle}, {}, Qt::LeftButton, slider);
        d.key(Qt::Key_Escape);
        QVERIFY(!bar->isVisible() && !d.editor.highlights().preview());
        QCOMPARE(d.selected(), "Pipe1");

        d.key(Qt::Key_N, Qt::ShiftModifier);
        bar->findChild<QLineEdit*>()->setText("far");
        QVERIFY(!bar->findChild<QPushButton*>()->isEnabled());
        bar->findChild<QLineEdit*>()->setText("510 mm");
        LARIAT_TRY_COMPARE(d.previewed(), "Loose Pipe1 Pipe2");
        d.key(Qt::Key_Return);
        QCOMPARE(d.selected(), "Loose Pipe2");
        QCOMPARE(lastWords(d), "select within 510mm of selected");
    }

    void aBareNumberIsInTheUnitShown() {
        SceneData data;
        addObject(data, "Ball", ballMesh(0.02, 48, 32));
        Driver d(data);
        d.edit([](const Scene& scene, const NodeSet&) {
            Edit edit(scene, "Unit");
            edit.patch.frame = SceneFrame{false, unitOfLength(0.001)};
            return edit;
        });
        d.run("find-clashes");
        d.type("length", "5");
        d.finishJobs();
        QCOMPARE(d.editor.scene().data().review.tests.at(0).rules.limit.depth, 0.005);
        d.run("select-all");
        d.answerWith([](QDialog& dialog) {
            dialog.findChild<QComboBox*>()->setCurrentIndex(1);
            dialog.findChildren<QLineEdit*>().at(1)->setText("0.5");
        });
        d.run("simplify");
        d.finishJobs();
        QVERIFY2(d.recipe().contains("simplify 0.0005m") || d.recipe().contains("simplify 0.5mm"),
                 qPrintable(d.recipe()));
    }
};

} // namespace lariat::test

LARIAT_WINDOW_TEST_MAIN(lariat::test::MeasuringTest)
#include "measuring_test.moc"
