#include "app/editor/outputs.h"
#include "app/features/messages/banner.h"
#include "app/ui/file_dialogs.h"
#include "app/ui/import_dialog.h"
#include "core/io/lariat/format.h"
#include "core/operations/naming.h"
#include "core/operations/structure.h"
#include "core/scene/measure.h"
#include "tests/app/window/driver.h"
#include "tests/support/scratch.h"

#include <QComboBox>
#include <QFileDialog>
#include <QMimeData>
#include <QPushButton>
#include <QSettings>

namespace lariat::test {
namespace {

constexpr const char* triangle = "o Sail\nv 0 0 0\nv 1000 0 0\nv 0 0 2000\nf 1 2 3\n";

} // namespace

class FilesTest : public QObject {
    Q_OBJECT

    Scratch folder_;

private Q_SLOTS:
    void initTestCase() { isolateApplication(); }

    void opensAndSaves() {
        Driver d;
        Files& files = d.window.files();
        const QString model = folder_.put("sail.obj", triangle);
        d.window.imports().open({model, model}, {0.001, UpAxis::Z});
        d.finishJobs();
        QCOMPARE(d.names(d.editor.scene().objects()), "Sail Sail");
        const QString told = d.told();
        QVERIFY2(told.contains(QStringLiteral("1 m × 0 m × 2 m")), qPrintable(told));
        QVERIFY(files.path().isEmpty()); // so Save asks for a name

        d.run("select-all");
        QVERIFY(!d.window.isWindowModified());
        d.run("section");
        QVERIFY(d.window.isWindowModified());
        d.run("duplicate");
        QVERIFY(d.window.isWindowModified());
        const SavedView view = d.editor.viewState().saved();
        files.save(model);
        d.finishJobs();
        QVERIFY(!d.window.isWindowModified());
        QCOMPARE(QFileInfo(model).size(), qstrlen(triangle));
        d.run("undo");
        QVERIFY(d.window.isWindowModified());

        d.window.imports().open({Files::recent().front()});
        d.finishJobs();
        QCOMPARE(files.path(), model + ".lariat");
        QCOMPARE(d.editor.scene().objects().size(), 4U);
        QCOMPARE(d.selected(), "Sail Sail");
        QVERIFY(d.editor.viewState().saved() == view);
    }

    void aWrongUnitOrAxisIsCorrected_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<int>("objects");
        QTest::newRow("opened") << "open" << 1;
        QTest::newRow("imported") << "import" << 7;
    }
    void aWrongUnitOrAxisIsCorrected() {
        QFETCH(QString, command);
        QFETCH(int, objects);
        Driver d;
        d.window.files().save(folder_.path("yard.lariat"));
        d.answerWith(folder_.put("sail.obj", triangle));
        d.run(command);
        d.answerWith([](QDialog& dialog) {
            dialog.findChildren<QComboBox*>().at(0)->setCurrentText("mm");
            dialog.findChildren<QComboBox*>().at(1)->setCurrentText("Z");
        });
        d.window.findChild<Banner*>()->findChild<QPushButton*>()->click();
        d.finishJobs();
        QCOMPARE(d.editor.scene().objects().size(), static_cast<std::size_t>(objects));
        QVERIFY(glm::distance(tightBounds(d.editor.scene(), {d.id("Sail")}).size(), Vec3(1, 2, 0)) < 1e-6);

        QVERIFY(d.window.commands()["correct"]->isEnabled());
        d.run("select-all");
        d.run("duplicate");
        QVERIFY(!d.window.commands()["correct"]->isEnabled());
    }

    void readingAgainKeepsTheOtherChoices() {
        Driver d;
        d.window.imports().open({folder_.put("sail.obj", triangle)}, {0.001, {}});
        d.finishJobs();
        d.answerWith([](QDialog& dialog) {
            dialog.findChildren<QComboBox*>().at(1)->setCurrentText("Z");
            dialog.findChildren<QComboBox*>().at(2)->setCurrentIndex(1);
        });
        d.run("correct");
        QVERIFY(glm::distance(tightBounds(d.editor.scene(), d.editor.scene().objects()).size(), Vec3(1, 2, 0)) < 1e-6);
        QVERIFY(d.window.imports().last().options.reader == ReaderChoice::Assimp);
    }

    void asksBeforeAModelReadsAnotherFolder() {
        const Scratch other;
        const QByteArray library = other.put("paint.mtl", "newmtl Red\nKd 1 0 0\n").toUtf8();
        const QString model = folder_.put("painted.obj", "mtllib " + library + "\nusemtl Red\n" + triangle);
        Driver d;
        const auto isRed = [&] { return d.editor.scene().material(0).colour.g == 0; };
        d.answerWith([&](QDialog& dialog) {
            const auto& box = dynamic_cast<QMessageBox&>(dialog);
            QVERIFY(box.text().contains(QDir::toNativeSeparators(QFileInfo(library).canonicalPath())));
            box.defaultButton()->click();
        });
        d.window.imports().open({model});
        d.finishJobs();
        QCOMPARE(d.names(d.editor.scene().objects()), "Sail");
        QVERIFY(!isRed());
        d.window.imports().reread({0.001, {}}); // asks no more
        d.finishJobs();
        QVERIFY(!isRed());

        d.answerWith(QMessageBox::Yes);
        d.window.imports().open({model});
        d.finishJobs();
        QVERIFY(isRed());
        d.answerWith([](QDialog&) {});
        d.run("correct");
        QVERIFY(isRed());
    }

    void offersToReadGarbledNamesAgain() {
        Driver d;
        d.window.imports().open({folder_.put("door.obj", QByteArray(triangle).replace("Sail", "T\xfcr"))});
        d.finishJobs();
        const auto buttons = d.window.findChild<Banner*>()->findChildren<QAbstractButton*>();
        const auto offer = std::ranges::find(buttons, "Garbled names?", &QAbstractButton::text);
        QVERIFY(offer != buttons.end());
        d.answerWith([](QDialog& dialog) { dialog.findChildren<QComboBox*>().at(3)->setCurrentText("windows-1252"); });
        (*offer)->click();
        d.finishJobs();
        QCOMPARE(d.names(d.editor.scene().objects()), "Tür");
    }

    void onlyCadFilesAreAskedForAQuality() {
        Driver d;
        d.answerWith([](QDialog& dialog) { QVERIFY(dialog.findChild<QLineEdit*>() == nullptr); });
        QVERIFY(ImportDialog::importOptions(d.window, {"sail.obj"}));
        d.answerWith([](QDialog& dialog) {
            QComboBox* quality = dialog.findChildren<QComboBox*>().back();
            QCOMPARE(quality->currentText(), "Fine");
            quality->setCurrentIndex(3);
            dialog.findChild<QLineEdit*>()->setText("0.05 mm");
        });
        const auto options =
            ImportDialog::importOptions(d.window, {"sail.obj", "winch.STP"}, {.quality = {Quality::Level::Fine}});
        QCOMPARE(options.value().quality.deviation.value_or(0), 5e-5);
    }

    void readingAgainTakesBackTheImportAlone_data() {
        QTest::addColumn<int>("undone");
        for (const int steps : {0, 1, 2, 3}) {
            QTest::addRow("%d steps undone, a click, and redone", steps) << steps;
        }
    }
    void readingAgainTakesBackTheImportAlone() {
        QFETCH(int, undone);
        Driver d;
        d.editor.select({d.id("Top")}, Combine::Replace, {});
        d.run("delete");
        d.window.imports().add({folder_.put("sail.obj", triangle)});
        d.finishJobs();
        d.editor.goTo(3 - undone);
        d.editor.select({d.id("Left")}, Combine::Replace, {});
        d.editor.goTo(d.editor.history().size());
        d.window.imports().reread({0.001, UpAxis::Z});
        d.finishJobs();
        QCOMPARE(d.names(d.editor.scene().objects()), "Buried Left Middle Right Sail Wire");
        QVERIFY(tightBounds(d.editor.scene(), {d.id("Sail")}).diagonal() < 3);
    }

    void exportsOneFileForEachObject() {
        Driver d;
        QDir().mkdir(folder_.path("parts"));
        d.click(d.cell("Row"), {}, d.rows());
        d.answerWith([](QDialog& dialog) {
            dialog.findChild<QComboBox*>("format")->setCurrentText("STL (.stl)");
            dialog.findChild<QComboBox*>("files")->setCurrentText("One for each object");
        });
        d.answerWith(folder_.path("parts"));
        d.run("export");
        QCOMPARE(folder_.entries("parts"), (QStringList{"Left.stl", "Middle.stl", "Right.stl"}));
    }

    void theNameOfferedIsBesideTheModelAndNotItsOwn() {
        QSettings().remove("folders");
        Driver d;
        d.window.imports().open({folder_.put("sail.obj", triangle)});
        d.finishJobs();
        d.answerWith([](QDialog& dialog) {
            dialog.findChild<QComboBox*>("format")->setCurrentText("OBJ, with materials (.obj)");
        });
        QString offered;
        QDir start;
        d.answerWith([&](QDialog& dialog) {
            start = static_cast<QFileDialog&>(dialog).directory();
            auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
            offered = name->text();
            name->setText(folder_.path(offered));
        });
        d.run("export");
        QCOMPARE(offered, "sail export.obj");
        QCOMPARE(start, QDir(folder_.path(".")));
    }

    void noExportReplacesWhatWasRead() {
        const QByteArray library = "newmtl Red\nKd 1 0 0\n";
        folder_.put("boat.mtl", library);
        const QByteArray model = QByteArray("mtllib boat.mtl\nusemtl Red\n") + triangle;
        Driver d;
        d.window.imports().add({folder_.put("boat_v2.obj", model)});
        d.finishJobs();
        d.answerWith([](QDialog&) {});
        d.answerWith(folder_.path("boat.obj"));
        d.run("export");
        QVERIFY(folder_.get("boat.obj").startsWith("mtllib boat-2.mtl"));
        QCOMPARE(folder_.get("boat.mtl"), library);
    }

    void aTypedExtensionChoosesTheFormat() {
        Driver d;
        for (const auto& [typed, written] : {std::pair("room.ply", "room.ply"), {"room.v2", "room.v2.glb"}}) {
            d.answerWith([](QDialog&) {});
            d.answerWith(folder_.path(typed));
            d.run("export");
            QVERIFY2(QFile::exists(folder_.path(written)), written);
        }
        QVERIFY(folder_.get("room.ply").startsWith("ply"));
    }

    void anotherSceneStartsWithoutTheSearch() {
        Driver d;
        d.panel<Outliner>().search().setText("Left");
        d.window.imports().open({folder_.put("sail.obj", triangle)});
        d.finishJobs();
        QVERIFY(d.panel<Outliner>().search().text().isEmpty());
        QVERIFY(d.panel<Outliner>().model().rowOf(d.id("Sail")) >= 0);
    }

    void aBadFileLeavesTheSceneAlone_data() {
        QTest::addColumn<QString>("path");
        QTest::newRow("missing") << folder_.path("gone.glb");
        QTest::newRow("empty") << folder_.put("empty.stl", "");
        QTest::newRow("damaged model") << folder_.put("broken.gltf", "{\"asset\":");
        QTest::newRow("damaged document") << folder_.put("broken.lariat", encode({yard()}).chopped(9));
    }
    void aBadFileLeavesTheSceneAlone() {
        QFETCH(QString, path);
        Driver d;
        const auto revision = d.editor.document().revision();
        for (const auto read : {&Imports::open, &Imports::add}) {
            (d.window.imports().*read)({folder_.put("sail.obj", triangle), path}, {});
            d.finishJobs();
            QVERIFY(d.told().contains(QFileInfo(path).fileName()));
            QCOMPARE(d.editor.document().revision(), revision);
        }
    }

    void aDropImportsAndCancelDoesNot() {
        Driver d;
        const QString model = folder_.put("sail.obj", triangle);
        d.window.imports().add({model});
        d.editor.jobs().cancel();
        d.finishJobs();
        QCOMPARE(d.id("Sail"), none);

        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(model)});
        using Place = std::conditional_t<std::is_constructible_v<QDragEnterEvent, QPointF, Qt::DropActions, QMimeData*,
                                                                 Qt::MouseButtons, Qt::KeyboardModifiers>,
                                         QPointF, QPoint>; // it depends on Qt's version
        QDragEnterEvent enter(Place(500, 300), Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop({500, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&d.window, &enter);
        QApplication::sendEvent(&d.window, &drop);
        LARIAT_TRY_COMPARE(d.selected(), "Sail");
        d.run("undo");
        QCOMPARE(d.editor.scene().objects().size(), 6U);
    }

    void requestsMadeDuringAJobFollowInOrder() {
        Driver d;
        Files& files = d.window.files();
        const QString first = folder_.path("first.lariat");
        const QString second = folder_.path("second.lariat");
        files.save(first);
        d.finishJobs();
        d.editor.select({d.id("Top")}, Combine::Replace, {});

        files.save(second);
        for (QAction* action : d.window.commands().list("delete save")) {
            action->trigger();
        }
        d.finishJobs();
        QCOMPARE(readDocument(first).scene.size(), yard().size());
        QCOMPARE(readDocument(second).scene.size(), yard().size() - 1);

        d.window.imports().open({first});
        d.window.commands()["select-all"]->trigger(); // meant for the old document
        d.editor.perform(op::Delete());
        d.window.imports().add({folder_.put("sail.obj", triangle)});
        d.finishJobs();
        QCOMPARE(d.editor.scene().objects().size(), 7U);

        d.window.imports().add({folder_.path("gone.obj")});
        d.window.commands()["save"]->trigger();
        d.finishJobs();
        QVERIFY(d.window.isWindowModified());
        QVERIFY(d.told().contains("not done"));
    }

    void toolsAreRemembered() {
        Driver d{SceneData()};
        d.run("lasso");
        d.run("visible");
        d.answerWith(QMessageBox::Discard);
        d.window.close();
        LARIAT_TRY_VERIFY(!d.window.isVisible());
        QVERIFY(Settings::recall() == d.editor.settings());
        QVERIFY(Settings::recall() != Settings());
    }
};

} // namespace lariat::test

LARIAT_WINDOW_TEST_MAIN(lariat::test::FilesTest)
#include "files_test.moc"
