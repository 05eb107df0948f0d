// Caps, backgrounds, ghosts and pictures in the window.
#include "app/editor/looks.h"
#include "core/operations/sections.h"
#include "tests/app/window/driver.h"
#include "tests/app/window/wall_and_boxes.h"
#include "tests/support/colours.h"
#include "tests/support/scratch.h"

namespace lariat::test {

class LookingTest : public QObject {
    Q_OBJECT

    Scratch folder_;

private Q_SLOTS:
    void initTestCase() { isolateApplication(); }

    void aCapIsSeenAndClickedAsItsObject() {
        Driver d(wallAndBoxes());
        d.editor.perform(op::SetSection{Box{{-9, -9, -9}, {9, 9, 0}}});
        d.settle();
        QCOMPARE(hueOf(d.colourAt(d.at(0.2, 0.2))), 0);
        d.click(d.at(0.2, 0.2));
        QCOMPARE(d.selected(), "Wall");

        d.run("wireframe"); // which has no caps
        d.key(Qt::Key_Escape);
        d.click(d.at(-0.3, -0.3));
        QCOMPARE(d.selected(), "Buried");
    }

    void theUnselectedAreGhostsAsTheSelectionChanges() {
        Driver d(wallAndBoxes());
        d.key(Qt::Key_L, Qt::AltModifier);
        d.key(Qt::Key_X, Qt::AltModifier);
        d.settle();
        QCOMPARE(hueOf(d.colourAt(d.at(1.5, 1.5, 2))), 0);
        QCOMPARE_GT(d.colourAt({200, 5}).lightness(), 240);
        d.editor.select({d.id("Buried")}, Combine::Replace, {});
        d.settle();
        QCOMPARE(hueOf(d.colourAt(d.at(1.5, 1.5, 2))), -1);
        QCOMPARE(hueOf(d.colourAt(d.at(0.1, 0.1, -0.5))), 1);
        d.key(Qt::Key_L, Qt::AltModifier);
    }

    void aPictureHasNeitherSelectionNorGridNorGizmo() {
        Driver d(wallAndBoxes());
        d.savePicture(folder_.path("plain"), 400, 2);
        d.run("select-all");
        d.run("move");
        d.savePicture(folder_.path("busy"), 400, 2);
        const QImage picture(folder_.path("busy.png"));
        QCOMPARE(picture, QImage(folder_.path("plain.png")));
        const double scale = 400.0 / d.viewport.width();
        QCOMPARE(picture.size(), d.viewport.size() * scale);
        QCOMPARE(hueOf(picture.pixelColor(d.at(3.5, 0, -0.5) * scale)), 2);
        QCOMPARE(picture.pixelColor(2, picture.height() - 2).alpha(), 0);
    }

    void texturedArtHasEdgesOnlyOnRequest() {
        SceneData art = yard();
        for (Material& material : art.materials.writable()) {
            material.unlit = true;
        }
        for (const bool isArt : {false, true}) {
            Driver d(isArt ? art : yard());
            QCOMPARE(lookOf(d.editor, 1).finish.edges, !isArt);
            d.run(isArt ? "edges-on-art" : "edges");
            QCOMPARE(lookOf(d.editor, 1).finish.edges, isArt);
        }
    }
};

} // namespace lariat::test

LARIAT_WINDOW_TEST_MAIN(lariat::test::LookingTest)
#include "looking_test.moc"
