// Markers, assemblies and the kit, with the mouse.
#include "app/features/building/kit_panel.h"
#include "app/ui/theme.h"
#include "core/operations/markers.h"
#include "core/operations/transforms.h"
#include "core/scene/measure.h"
#include "tests/app/window/driver.h"
#include "tests/support/scratch.h"
#include "tests/support/shapes.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QLineEdit>

namespace lariat::test {
namespace {

/// "Cart" holds "Wheel" and the group "Load", of "Sack" and "Barrel", and the light "Lantern". "Rock" is alone.
SceneData caravan() {
    SceneData scene;
    const NodeId top = scene.add(Node{"Camp"});
    const NodeId cart = scene.add(Node{"Cart", top, Affine::translate({-2, 0, 0})});
    const NodeId load = scene.add(Node{"Load", cart, Affine::translate({0, 1.5, 0})});
    const MeshId box = scene.add(Mesh{"Box", makeGeometry(boxMesh(Vec3(1.0))), {scene.add(Material())}});
    scene.add(Node{"Wheel", cart, {}, box});
    scene.add(Node{"Sack", load, {}, box});
    scene.add(Node{"Barrel", load, Affine::translate({1.5, 0, 0}), box});
    scene.add(Node{"Rock", top, Affine::translate({3, 0, 0}), box});
    Node lantern{"Lantern", cart, Affine::translate({5, 0, -2})};
    lantern.components = makeComponents({.light = Light()});
    scene.add(lantern);
    return scene;
}

} // namespace

class LevelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { isolateApplication(); }

    void aMarkerIsDrawnAndTakenInEveryMode() {
        Driver d(caravan());
        const QPoint lantern = d.at(3, 0, -2); // behind the rock
        const NodeSet alone{d.id("Lantern")};
        d.click(lantern + QPoint(6, 0));
        QCOMPARE(d.editor.selection(), alone);
        d.settle();
        const QColor ring = d.viewport.grab().toImage().pixelColor(lantern + QPoint(0, 10));
        QVERIFY2(ring.red() > 150 && ring.blue() < 90, qPrintable(ring.name()));
        d.click(lantern + QPoint(6, 0));
        QCOMPARE(d.selected(), "Rock");
        for (const char* mode : {"frustum", "projected", "visible"}) {
            d.run(mode);
            d.run("enclose");
            d.drag({lantern - QPoint(8, 8), lantern + QPoint(8, 8)});
            d.finishJobs();
            QVERIFY2(d.editor.selection().contains(d.id("Lantern")), mode);
            d.run("select-none");
            d.run("frustum");
        }
        d.run("markers");
        d.click(lantern);
        QCOMPARE(d.selected(), "Rock");
        d.run("markers");
        d.run("touch");
    }

    void aDoubleClickStepsIntoAnAssembly() {
        Driver d(caravan());
        d.run("level-assembly");
        const auto doubleClick = [&](const QPoint& place) {
            QTest::mouseDClick(d.window.windowHandle(), Qt::LeftButton, {}, d.viewport.mapTo(&d.window, place));
            d.finishJobs();
        };
        d.click(d.at(-2, 1.5));
        QCOMPARE(d.selected(), "Barrel Sack Wheel");
        QVERIFY(d.editor.selection().contains(d.id("Cart")) && d.editor.selection().contains(d.id("Lantern")));
        doubleClick(d.at(-0.5, 1.5));
        QCOMPARE(d.selected(), "Barrel Sack");
        d.drag({d.at(-3, -1), d.at(-2, 0)});
        QCOMPARE(d.selected(), "Wheel");
        QVERIFY2(d.recipe().contains("--level assembly --inside /*/Cart"), qPrintable(d.recipe()));
        d.click(d.at(3.4, 0.4, 0.5));
        QCOMPARE(d.selected(), "Rock");
        d.drag({d.at(-3, -1), d.at(-2, 0)});
        QCOMPARE(d.selected(), "Barrel Sack Wheel");
        d.run("level-object");
    }

    void aMarqueeRoundAPropMovesAllOfIt() {
        Driver d(caravan());
        d.drag({d.at(-3.5, -1), d.at(0.8, 2.6)});
        d.editor.set(&Settings::gridStep, 0.75);
        d.run("move");
        const QPoint grip = d.gripOf(Handle::Axis, 1);
        d.drag({grip, grip - QPoint(0, 40), grip + d.at(0, 0.9) - d.at(0, 0)}, Qt::ControlModifier);
        d.finishJobs();
        QCOMPARE(d.editor.scene().world(d.id("Cart")).translation, Vec3(-2, 0.75, 0));
        QCOMPARE(d.editor.scene().world(d.id("Lantern")).translation, Vec3(3, 0.75, -2));
        d.editor.set(&Settings::gridStep, 0.0);
    }

    void aLightIsAddedByAClickAndEditedInTheInspector() {
        Driver d(caravan());
        d.run("spot");
        LARIAT_TRY_VERIFY(!d.viewport.behind());
        d.click(d.at(-2, 0, 0.5));
        const NodeId spot = d.id("Spot light");
        QCOMPARE(d.editor.selection(), NodeSet{spot});
        QCOMPARE(d.editor.settings().tool, ToolKind::Select);
        QCOMPARE_LT(std::abs(glm::distance(d.editor.scene().world(spot).translation, Vec3(-2, 0, 0.5)) - 0.25), 0.03);
        d.type("marker2", "75");
        QCOMPARE(d.editor.scene().components(spot).light->intensity, 75);
        QVERIFY(d.recipe().endsWith("set-marker intensity 75\n"));
    }

    void aCameraSeesWhatWasSeen() {
        Driver d(caravan());
        d.run("view-iso");
        const View before = d.editor.viewState().view();
        d.run("camera");
        d.run("view-top");
        d.run("look-through");
        QCOMPARE_LT(glm::distance(d.editor.viewState().view().project({3, 1, 2}), before.project({3, 1, 2})), 0.01);
    }

    void anEmptySceneIsFramedToSuitItsFirstPiece() {
        const Scratch kit;
        kit.put("hall.obj", "v 0 0 0\nv 50 0 0\nv 50 0 50\nf 1 2 3\n");
        Driver d(SceneData{});
        d.run("kit");
        d.panel<KitPanel>().showFolder(kit.path("."));
        LARIAT_TRY_VERIFY(!d.panel<KitPanel>().isDrawing());
        const auto& list = *d.window.findChild<QListWidget*>("pieces");
        d.click(list.visualItemRect(list.item(0)).center(), {}, list.viewport());
        LARIAT_TRY_VERIFY(d.viewport.rect().contains(d.at(75, 0, 75)) && d.viewport.rect().contains(d.at(-75, 0, 75)));
    }

    void aPieceAsksForTheFolderOfItsTexture_data() {
        QTest::addColumn<QMessageBox::StandardButton>("answer");
        QTest::newRow("allowed") << QMessageBox::Yes;
        QTest::newRow("refused") << QMessageBox::No;
    }
    void aPieceAsksForTheFolderOfItsTexture() {
        QFETCH(QMessageBox::StandardButton, answer);
        const Scratch folder;
        folder.put("shared/atlas.png", Image::encodePng({1, 1}, {1, 2, 3, 255}));
        folder.put("kits/town/post.mtl", "newmtl Wood\nmap_Kd ../../shared/atlas.png\n");
        const PieceStep post{.piece =
                                 folder.put("kits/town/post.obj", "mtllib post.mtl\nusemtl Wood\nv 0 0 0\nv 1 0 0\n"
                                                                  "v 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n")};
        Driver d(SceneData{});
        bool asked = false;
        d.answerWith([&](QDialog& dialog) {
            asked = true;
            static_cast<QMessageBox&>(dialog).button(answer)->click();
        });
        d.editor.takeInHand(post);
        LARIAT_TRY_VERIFY(asked);
        d.editor.take(post);
        d.finishJobs();
        const Scene& scene = d.editor.scene();
        const Material& wood = scene.material(scene.mesh(*scene.objects().begin()).materials.front());
        QCOMPARE(wood.textures[Material::BaseColour].image != nullptr, answer == QMessageBox::Yes);
    }

    void theLevelIsOfferedForExportAndNotItsLastPiece() {
        const Scratch kit;
        Driver d(caravan());
        const auto offered = [&] {
            QString scope;
            d.answerWith([&](QDialog& dialog) {
                scope = dialog.findChild<QComboBox*>("scope")->currentText();
                dialog.reject();
            });
            d.run("export");
            return scope;
        };
        d.editor.take(PieceStep{.piece = kit.put("post.obj", "v 0 0 0\nv 1 0 0\nv 1 2 0\nf 1 2 3\n")});
        d.editor.perform(op::Move{{0, 1, 0}});
        d.finishJobs();
        QVERIFY(!d.editor.selection().empty());
        QVERIFY(offered().startsWith("What is not hidden"));
        d.window.imports().add({kit.path("post.obj")});
        d.finishJobs();
        QVERIFY(offered().startsWith("The selection"));
        d.run("undo");
        d.editor.select({d.id("Rock")}, Combine::Replace, {});
        QVERIFY(offered().startsWith("The selection"));
    }

    void piecesOfAKitArePlacedTurnedAndSwapped() {
        const Scratch kit;
        kit.put("post.obj", "o post\nv 0 0 0\nv 1 0 0\nv 1 2 0\nv 0 2 0\nf 1 2 3 4\n");
        kit.put("torn.glb", "glTF");
        Driver d(caravan());
        d.run("kit");
        d.panel<KitPanel>().showFolder(kit.path("."));
        LARIAT_TRY_VERIFY(!d.panel<KitPanel>().isDrawing());
        const auto& list = *d.window.findChild<QListWidget*>("pieces");
        QCOMPARE(list.count(), 2);
        const QImage thumbnail = list.item(0)->icon().pixmap(72).toImage();
        QCOMPARE(thumbnail.pixelColor(thumbnail.rect().center()).alpha(), 255);
        QCOMPARE(thumbnail.pixelColor(0, 0).alpha(), 0);

        d.run("view-iso");
        d.run("snap");
        d.editor.set(&Settings::gridStep, 2.0);
        d.click(list.visualItemRect(list.item(0)).center(), {}, list.viewport());
        d.move(d.at(0.3, 0, 1.8));
        LARIAT_TRY_VERIFY(!d.editor.highlights().appearance().phantoms.empty());
        d.click(d.at(0.3, 0, 1.8));
        d.finishJobs();
        d.key(Qt::Key_R);
        d.click(d.at(2.2, 0, 2.3));
        d.finishJobs();
        d.key(Qt::Key_Escape);
        QVERIFY(d.editor.highlights().appearance().phantoms.empty());
        QVERIFY2(d.recipe().contains("post.obj --at 0,0,2\n") && d.recipe().contains("post.obj --at 2,0,2 --turn 90\n"),
                 qPrintable(d.recipe()));

        d.editor.select({d.id("Rock")}, Combine::Replace, "Select");
        d.window.findChild<QPushButton*>("replaceSelection")->click();
        d.finishJobs();
        QCOMPARE(d.editor.scene().meshId(d.id("Rock")), d.editor.scene().meshId(d.id("post")));
        QCOMPARE(d.editor.history().size(), 4);

        d.click(list.visualItemRect(list.item(1)).center(), {}, list.viewport());
        LARIAT_TRY_COMPARE(d.editor.settings().tool, ToolKind::Select);
        d.run("snap");
    }
};

} // namespace lariat::test

LARIAT_WINDOW_TEST_MAIN(lariat::test::LevelTest)
#include "level_test.moc"
