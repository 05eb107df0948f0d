#include "app/view/canvas.h"
#include "app/window/status_bar.h"
#include "core/io/import/load.h"
#include "core/steps/recorder.h"
#include "core/steps/runner.h"
#include "tests/app/window/driver.h"
#include "tests/support/scratch.h"
#include "tests/support/shapes.h"
#include "tests/support/surfaces.h"

#include <QLabel>
#include <QMenu>
#include <QPushButton>

namespace lariat::test {
namespace {

/// "Sheet" has 8 by 8 squares of side 1 about the origin, and covers "Behind". "Box" and "Copy" share a mesh, and stand
/// at x = -6 and 6.
SceneData sheetAndBoxes() {
    SceneData scene;
    addObject(scene, "Sheet", sheetMesh(8, 8, 8));
    addObject(scene, "Behind", sheetMesh(1), Affine::translate({0, 0, -1}));
    const NodeId box = addObject(scene, "Box", boxMesh(Vec3(1.0)), Affine::translate({-6, 0, 0}));
    scene.add(Node{"Copy", none, Affine::translate({6, 0, 0}), scene.meshIds[box]});
    return scene;
}

/// Looks straight at that scene, at the level of faces.
class FaceDriver : public Driver {
public:
    FaceDriver() : Driver(sheetAndBoxes(), {1280, 720}) {
        editor.viewState().setCamera({.eye = {0, 0, 14}, .height = 14});
        QObject::connect(&editor, &Editor::message, [this](const Message& message) { said = message.text; });
        key(Qt::Key_J, Qt::AltModifier);
    }

    /// "Sheet:4 Behind:2".
    [[nodiscard]] QString counts(const FaceSet& faces) const {
        QStringList list;
        for (const auto& [object, own] : faces.entries()) {
            list << editor.nameOf(object) + ':' + QString::number(own.size());
        }
        return list.join(' ');
    }
    [[nodiscard]] QString faces() const { return counts(editor.faces()); }
    /// All that the scene has.
    [[nodiscard]] QString triangles() const { return counts(FaceSet::allOf(editor.scene(), editor.scene().objects())); }

    /// Around the four squares in the middle, and a little into their neighbours.
    void dragOverMiddle(Qt::KeyboardModifiers modifiers = {}) { drag({at(-1.2, 1.2), at(1.2, -1.2)}, modifiers); }
    void runAccepting(const QString& command) {
        answerWith([](QDialog&) {});
        run(command);
        window.activateWindow(); // as a window manager would
        QVERIFY(QTest::qWaitForWindowActive(&window));
    }

    QString said;
};

/// Red less blue.
int warmthAt(Driver& d, double x, double y) {
    d.settle();
    const QColor colour = d.colourAt(d.at(x, y));
    return colour.red() - colour.blue();
}

} // namespace

class FaceLevelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { isolateApplication(); }

    void aMarqueeSelectsWhatItPreviews_data() {
        QTest::addColumn<QString>("commands");
        QTest::addColumn<QString>("expected");
        QTest::newRow("touch") << "frustum" << "Sheet:30 Behind:2";
        QTest::newRow("enclose") << "enclose" << "Sheet:8 Behind:2";
        QTest::newRow("boxes") << "test-box" << "Sheet:32 Behind:2";
        QTest::newRow("projected") << "projected" << "Sheet:8 Behind:2";
        QTest::newRow("visible") << "visible" << "Sheet:30";
        QTest::newRow("visible, enclosed") << "visible enclose" << "Sheet:8";
        QTest::newRow("visible in x-ray") << "visible x-ray" << "Sheet:30";
    }
    void aMarqueeSelectsWhatItPreviews() {
        QFETCH(QString, commands);
        QFETCH(QString, expected);
        FaceDriver d;
        for (const QString& command : commands.split(' ')) {
            d.run(command);
        }
        d.settle();
        d.press(d.at(-1.2, 1.2));
        d.move(d.at(1.2, -1.2));
        QCOMPARE(d.counts(d.editor.highlights().previewedFaces()), expected);
        QCOMPARE(d.faces(), "");
        d.release(d.at(1.2, -1.2));
        d.finishJobs();
        QCOMPARE(d.faces(), expected);
        QCOMPARE(d.selected(), "");
    }

    void clicksAndModifiersCombine() {
        FaceDriver d;
        d.click(d.at(2.5, 2.2));
        d.click(d.at(-6, 0.2), Qt::ShiftModifier);
        QCOMPARE(d.faces(), "Sheet:1 Box:1");
        QCOMPARE(d.window.findChild<StatusBar*>()->counts(), "2 faces of 2 objects");
        LARIAT_TRY_COMPARE(d.window.findChild<QLabel*>("faceArea")->text(), "1 m²");
        d.click(d.at(2.5, 2.2), Qt::ControlModifier);
        d.click(d.at(0, 6), Qt::ShiftModifier);
        QCOMPARE(d.faces(), "Box:1");
        d.key(Qt::Key_I, Qt::ControlModifier);
        QCOMPARE(d.faces(), "Sheet:128 Behind:2 Box:11 Copy:12");
        d.dragOverMiddle(Qt::ControlModifier);
        QCOMPARE(d.faces(), "Sheet:98 Box:11 Copy:12");
        d.key(Qt::Key_Escape);
        QCOMPARE(d.faces(), "");
        d.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(d.faces(), "Sheet:98 Box:11 Copy:12");

        d.click(d.cell("Behind"), {}, d.rows());
        QCOMPARE(d.faces(), "");
        d.dragOverMiddle(Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(d.faces(), "Behind:2");
        d.run("select-objects");
        QCOMPARE(d.selected(), "Behind");
    }

    void theCommandsSpreadAFace() {
        FaceDriver d;
        d.click(d.at(-1.5, -1.8));
        d.run("grow-faces");
        QCOMPARE(d.faces(), "Sheet:13");
        d.run("shrink-faces");
        QCOMPARE(d.faces(), "Sheet:1");
        d.click(d.at(-6, 0.2), Qt::ShiftModifier);
        d.runAccepting("flood-over-plane");
        QCOMPARE(d.faces(), "Sheet:128 Box:2");
        d.runAccepting("flood-to-crease");
        QCOMPARE(d.faces(), "Sheet:128 Box:2");
        d.key(Qt::Key_L, Qt::ControlModifier);
        QCOMPARE(d.faces(), "Sheet:128 Box:12");
    }

    void facesAreLitAndOutlinedWhenCovered() {
        FaceDriver d;
        const int plain = warmthAt(d, 2.5, 2.2);
        d.click(d.at(2.5, 2.2));
        d.move(d.at(0, 6));
        QVERIFY(warmthAt(d, 2.5, 2.2) > plain + 40);
        QVERIFY(std::abs(warmthAt(d, 2.5, 2.8) - plain) < 4);

        d.run("level-object");
        d.edit([](const Scene& scene, const NodeSet&) {
            return faceSelectionEdit(scene, FaceSet({{1, MeshFaces({0})}}), "Covered");
        });
        // What covers them is not selected, so it gets their outline and no tint.
        QVERIFY(std::abs(warmthAt(d, 0.15, -0.35) - plain) < 4 && std::abs(warmthAt(d, -0.35, 0.15) - plain) < 4);
        QVERIFY(std::ranges::any_of(std::views::iota(-3, 4), [&](int x) {
            const QColor colour = d.colourAt(d.at(0.1, 0.1) + QPoint(x, 0));
            return colour.red() - colour.blue() > plain + 40;
        }));
    }

    void edits_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("expected");
        QTest::newRow("delete") << "delete" << "Sheet:98 Box:12 Copy:12";
        QTest::newRow("crop") << "crop" << "Sheet:30 Behind:2 Box:12 Copy:12";
        QTest::newRow("keep") << "keep" << "Sheet:30 Behind:2";
        QTest::newRow("separate") << "separate" << "Sheet:98 Behind:2 Box:12 Copy:12 Sheet part:30";
    }
    void edits() {
        QFETCH(QString, command);
        QFETCH(QString, expected);
        FaceDriver d;
        d.dragOverMiddle();
        d.run(command);
        QCOMPARE(d.triangles(), expected);
        d.settle();
        d.run("undo");
        QCOMPARE(d.triangles(), "Sheet:128 Behind:2 Box:12 Copy:12");
        QCOMPARE(d.faces(), "Sheet:30 Behind:2");
    }

    void theInspectorAssignsAMaterial() {
        FaceDriver d;
        d.click(d.at(2.5, 2.2));
        auto* assign = d.window.findChild<QPushButton*>("assign");
        LARIAT_TRY_VERIFY(assign->isVisible());
        assign->click();
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        menu->actions().back()->trigger();
        d.finishJobs();
        const Scene& scene = d.editor.scene();
        QCOMPARE(scene.mesh(0).materials,
                 (std::vector{scene.mesh(0).materials[0], scene.mesh(d.id("Box")).materials[0]}));
        QCOMPARE(scene.geometry(0).data().parts.back().count, 3U);
        QCOMPARE(d.faces(), "Sheet:1");
    }

    void theUserChoosesWhetherCopiesFollow_data() {
        QTest::addColumn<QMessageBox::StandardButton>("answer");
        QTest::addColumn<QString>("expected");
        QTest::addColumn<QString>("said");
        QTest::newRow("follow") << QMessageBox::Yes << "Box:11 Copy:11" << "1 copy followed.";
        QTest::newRow("stay") << QMessageBox::No << "Box:11 Copy:12"
                              << "1 copy did not follow, and no longer shares the mesh.";
        QTest::newRow("cancel") << QMessageBox::Cancel << "Box:12 Copy:12" << "";
    }
    void theUserChoosesWhetherCopiesFollow() {
        QFETCH(QMessageBox::StandardButton, answer);
        QFETCH(QString, expected);
        QFETCH(QString, said);
        FaceDriver d;
        d.click(d.at(-6, 0.2));
        d.answerWith(answer);
        d.run("delete");
        QCOMPARE(d.triangles(), "Sheet:128 Behind:2 " + expected);
        QCOMPARE(d.said, said);
    }

    void exportWritesJustTheFaces() {
        const Scratch scratch;
        FaceDriver d;
        d.run("visible");
        d.dragOverMiddle();
        d.answerWith([](QDialog&) {});
        d.answerWith(scratch.path("middle.glb"));
        d.run("export");
        Progress progress;
        const Scene written(load(scratch.path("middle.glb"), {}, progress).scene);
        QCOMPARE(FaceSet::allOf(written, written.objects()).size(), 30U);
        QCOMPARE(d.triangles(), "Sheet:128 Behind:2 Box:12 Copy:12");
    }

    void aRecipeDoesTheSameAgain() {
        FaceDriver d;
        d.run("lasso");
        d.drag({d.at(-3.1, 3.3), d.at(0.3, 2.6), d.at(0.2, -0.3), d.at(-2.6, -1.3)});
        d.click(d.at(-1.5, 1.2), Qt::ControlModifier);
        d.run("shrink-faces");
        d.run("separate");
        d.click(d.at(2.5, 2.2));
        d.click(d.at(0, 6)); // selects nothing, and has no words of its own
        d.click(d.at(6, 0.2), Qt::ShiftModifier);
        d.runAccepting("flood-over-plane");
        d.answerWith(QMessageBox::Yes);
        d.run("delete");
        d.window.activateWindow();
        d.click(d.cell("Sheet"), {}, d.rows());
        d.run("rectangle");
        d.dragOverMiddle(Qt::ControlModifier);
        d.run("crop");
        QVERIFY(d.triangles().contains("Box:10 Copy:10 Sheet part:"));

        Progress progress;
        const Recording recording = record(d.editor.document(), "again", progress);
        QCOMPARE(recording.gaps, QStringList());
        StepContext context{progress};
        Runner runner({sheetAndBoxes()}, context);
        Recipe(recording.text, "recorded").run(runner, "again", {});
        const Scene& again = runner.scene();
        QCOMPARE(again.objects(), d.editor.scene().objects());
        for (const NodeId id : again.objects()) {
            QVERIFY2(again.geometry(id).data() == d.editor.scene().geometry(id).data(), qPrintable(recording.text));
        }
        QCOMPARE(runner.faces(), d.editor.faces());
    }
};

} // namespace lariat::test

LARIAT_WINDOW_TEST_MAIN(lariat::test::FaceLevelTest)
#include "face_level_test.moc"
