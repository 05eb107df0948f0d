#include "core/base/units.h"
#include "core/io/import/load.h"
#include "core/scene/measure.h"
#include "tests/app/window/driver.h"
#include "tests/support/scratch.h"
#include "tests/support/shapes.h"
#include "tests/support/surfaces.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>

using namespace lariat;
using namespace lariat::test;

namespace {

SceneData ballScene() {
    SceneData data;
    addObject(data, "Ball", ballMesh(2, 40, 20));
    return data;
}

void choose(const QDialog& dialog, const char* field, const QString& text) {
    dialog.findChild<QComboBox*>(field)->setCurrentText(text);
}

} // namespace

class LightAssetsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { isolateApplication(); }

    void simplifyShowsWhatItWillGive() {
        Driver d(ballScene());
        d.run("select-all");
        const std::size_t atFirst = countTriangles(d.editor.scene(), {0});
        QString told;
        std::size_t shown = 0;
        d.answerWith([&](QDialog& dialog) {
            QVERIFY(forecastOf(dialog).contains("(50%)"));
            dialog.findChild<QComboBox*>()->setCurrentText("An error");
            dialog.findChildren<QLineEdit*>().back()->setText("wide");
            QCOMPARE(forecastOf(dialog), QString());
            dialog.findChildren<QLineEdit*>().back()->setText("10 cm");
            told = forecastOf(dialog);
            shown = countTriangles(d.editor.highlights().appearance().standIn.value().index->scene(), {0});
            QCOMPARE(countTriangles(d.editor.scene(), {0}), atFirst);
        });
        d.run("simplify");
        d.finishJobs();
        QCOMPARE(countTriangles(d.editor.scene(), {0}), shown);
        QCOMPARE_LT(shown, atFirst / 4);
        QVERIFY2(told.startsWith(formatCount(shown) + " triangles") && told.contains("100 mm"), qPrintable(told));
        QVERIFY(!d.editor.highlights().appearance().standIn);
        QVERIFY2(d.recipe().contains("simplify 100mm"), qPrintable(d.recipe()));
    }

    void unseenFacesAreShownBeforeTheyGo() {
        SceneData data;
        addObject(data, "Crate", boxMesh(Vec3(2.0)));
        addObject(data, "Pin", boxMesh(Vec3(0.5)), Affine::translate({0, 1, 0})); // its bottom is sunk in
        Driver d(data);
        Message offer{};
        connect(&d.editor, &Editor::message, [&](const Message& message) { offer = message.accept ? message : offer; });
        d.answerWith([](QDialog&) {});
        d.run("remove-unseen");
        QCOMPARE(d.editor.faces().size(), 2U);
        QCOMPARE(countTriangles(d.editor.scene(), {0, 1}), 24U);
        QVERIFY2(offer.text.contains("2 faces of 24"), qPrintable(offer.text));
        offer.accept();
        d.finishJobs();
        QCOMPARE(countTriangles(d.editor.scene(), {0}), 12U);
        QCOMPARE(countTriangles(d.editor.scene(), {1}), 10U);
        QCOMPARE(d.recipe(), "select-none\nselect-unseen\ndelete\n");
    }

    void cancellingSimplifyLeavesNoTrace() {
        Driver d(ballScene());
        d.run("select-all");
        const auto revision = d.editor.document().revision();
        for (const bool patient : {false, true}) {
            d.answerWith([&](QDialog& dialog) {
                QVERIFY(!patient || forecastOf(dialog).contains("triangles"));
                dialog.reject();
            });
            d.run("simplify");
            d.settle();
            QVERIFY(!d.editor.highlights().appearance().standIn);
            QCOMPARE(d.editor.document().revision(), revision);
        }
    }

    void aPresetTellsTheSizeAndIsRecorded() {
        const Scratch folder;
        Driver d(ballScene());
        QString plain;
        QString told;
        d.answerWith([&](QDialog& dialog) {
            choose(dialog, "format", "STL (.stl)");
            plain = forecastOf(dialog);
            choose(dialog, "preset", "The web");
            told = forecastOf(dialog);
            QCOMPARE(dialog.findChild<QComboBox*>("preset")->currentText(), "The web");
            choose(dialog, "textures", "Up to 512 pixels");
            LARIAT_TRY_COMPARE(dialog.findChild<QComboBox*>("preset")->currentText(), "None");
        });
        d.answerWith(folder.path("ball"));
        d.run("export");
        const QByteArray file = folder.get("ball.glb");
        QVERIFY(file.contains("EXT_meshopt_compression") && told != plain);
        QCOMPARE(told, "Size: " + QLocale().formattedDataSize(file.size(), 1, QLocale::DataSizeSIFormat));
        QVERIFY2(d.recipe().contains("--compress meshopt --gpu-instances --texture-size 512"), qPrintable(d.recipe()));
    }

    void eachSelectedGroupGetsAFile() {
        const Scratch folder;
        Driver d;
        d.click(d.cell("Row"), {}, d.rows());
        d.click(d.cell("Top"), Qt::ControlModifier, d.rows());
        d.answerWith([](QDialog& dialog) {
            choose(dialog, "files", "One for each selected group");
            QVERIFY(forecastOf(dialog).endsWith("in 2 files"));
        });
        d.answerWith(folder.path("."));
        d.run("export");
        QCOMPARE(folder.entries(), (QStringList{"Row.glb", "Top.glb"}));
        QVERIFY2(d.recipe().contains("--per group"), qPrintable(d.recipe()));
    }

    void selectedFacesAreExportedAlone() {
        const Scratch folder;
        Driver d(ballScene());
        d.edit([](const Scene& scene, const NodeSet&) {
            return faceSelectionEdit(scene, FaceSet({{0, MeshFaces({100, 101, 300})}}), "Faces");
        });
        d.answerWith([](QDialog& dialog) {
            QCOMPARE(dialog.findChild<QComboBox*>("scope")->currentText(), "The selection (3 faces)");
        });
        d.answerWith(folder.path("patch"));
        d.run("export");
        Progress progress;
        QCOMPARE(countTriangles(Scene(load(folder.path("patch.glb"), {}, progress).scene), {0}), 3U);
    }
};

LARIAT_WINDOW_TEST_MAIN(LightAssetsTest)
#include "light_assets_test.moc"
