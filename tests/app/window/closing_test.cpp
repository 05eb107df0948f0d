// Saving, closing and recovering: no work is lost.
#include "app/editor/outputs.h"
#include "app/ui/file_dialogs.h"
#include "core/io/lariat/format.h"
#include "core/operations/naming.h"
#include "core/operations/structure.h"
#include "tests/app/window/driver.h"
#include "tests/support/document_bytes.h"
#include "tests/support/scratch.h"

#include <QDirIterator>
#include <QStandardPaths>

namespace lariat::test {
namespace {

QStringList recoveryFiles() {
    QStringList paths;
    QDirIterator files(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation), {"*.lariat"},
                       QDir::Files, QDirIterator::Subdirectories);
    while (files.hasNext()) {
        paths << files.next();
    }
    return paths;
}

} // namespace

class ClosingTest : public QObject {
    Q_OBJECT

    Scratch folder_;

private Q_SLOTS:
    void initTestCase() { isolateApplication(); }

    void closingAsksAndStaysOpenIfSavingFails() {
        Driver d;
        QDir().mkdir(folder_.path("soon gone"));
        d.window.files().save(folder_.path("soon gone/yard.lariat"));
        d.run("select-all");
        d.finishJobs();
        d.run("delete");
        QVERIFY(QDir(folder_.path("soon gone")).removeRecursively());
        for (const auto answer : {QMessageBox::Cancel, QMessageBox::Save}) {
            d.answerWith(answer);
            d.window.close();
            d.finishJobs();
            QCoreApplication::processEvents();
            QVERIFY(d.window.isVisible() && d.window.isWindowModified());
        }
        QVERIFY(d.told().contains("yard.lariat"));

        QDir().mkdir(folder_.path("soon gone"));
        d.answerWith(QMessageBox::Save);
        d.window.close();
        LARIAT_TRY_VERIFY(!d.window.isVisible());
        QCOMPARE(readDocument(folder_.path("soon gone/yard.lariat")).scene.size(), 0U);
    }

    void unsavedWorkComesBackAfterACrash_data() {
        QTest::addColumn<bool>("writtenSince");
        QTest::newRow("into its document") << false;
        QTest::newRow("its document was written before the copy") << true;
    }
    void unsavedWorkComesBackAfterACrash() {
        QFETCH(bool, writtenSince);
        const QString document = folder_.path("crashing.lariat");
        QString copy;
        {
            Driver d;
            d.window.files().save(document);
            d.finishJobs();
            if (writtenSince) {
                writeDocument(document, {});
            }
            d.window.files().addInputs({folder_.path("yard.mtl")});
            d.window.files().autosave().setInterval(std::chrono::milliseconds(1));
            d.click(d.at(0, 2.5));
            d.run("delete");
            LARIAT_TRY_VERIFY(recoveryFiles().size() == 1 && QFile::exists(recoveryFiles().front() + ".about"));
            QVERIFY(Autosave::leftovers().empty()); // its window is still running
            const QString own = recoveryFiles().front();
            copy = QFileInfo(own).dir().filePath("crashed.lariat");
            QVERIFY(QFile::copy(own, copy) && QFile::copy(own + ".about", copy + ".about"));
        }
        QCOMPARE(recoveryFiles(), QStringList{copy});

        Driver d{SceneData()};
        d.answerWith(QMessageBox::Open);
        d.window.start({document});
        d.finishJobs();
        QCOMPARE(std::ranges::count_if(QApplication::topLevelWidgets(), &QWidget::isVisible), 1);
        QCOMPARE(d.names(d.editor.scene().objects()), "Buried Left Middle Right Wire");
        QCOMPARE(d.window.files().path(), document);
        QVERIFY(d.window.isWindowModified());
        QVERIFY(d.window.files().inputs().clashesWith(folder_.path("yard.mtl")));
        QCOMPARE(recoveryFiles().size(), 1); // kept until the work is saved
        d.window.files().autosave().setInterval(std::chrono::milliseconds(1));
        d.run("select-all");
        d.run("duplicate");
        const auto namesDocument = [&] { // as a second crash would find it
            QFile about(recoveryFiles().front() + ".about");
            return about.open(QIODevice::ReadOnly) && about.readAll().contains(document.toUtf8());
        };
        LARIAT_TRY_VERIFY(namesDocument());
        if (writtenSince) {
            d.answerWith(QMessageBox::Save);
        }
        d.run("save");
        QCOMPARE(readDocument(document).scene.size() == 0, writtenSince);
        LARIAT_TRY_VERIFY(recoveryFiles().isEmpty());
    }

    void savingOverAnothersChangesAsks_data() {
        QTest::addColumn<QMessageBox::StandardButton>("answer");
        QTest::addColumn<QStringList>("names"); // of the first node of each file afterwards
        QTest::newRow("keep both") << QMessageBox::Save << QStringList{"Own", "You"};
        QTest::newRow("replace") << QMessageBox::Yes << QStringList{"Own"};
        QTest::newRow("cancel") << QMessageBox::Cancel << QStringList{"You"};
    }

    void savingOverAnothersChangesAsks() {
        QFETCH(QMessageBox::StandardButton, answer);
        const Scratch folder;
        const QString path = folder.path("yard.lariat");
        SceneData scene = yard();
        writeDocument(path, {scene});
        Driver d;
        d.window.imports().open({path});
        d.finishJobs();
        scene.names[0] = "You";
        writeDocument(path, {scene});
        d.editor.perform(op::Rename{"Own"}, NodeSet{0});
        d.answerWith(QMessageBox::Save);
        d.answerWith(answer);
        d.window.close();
        d.finishJobs();
        LARIAT_TRY_COMPARE(d.window.isVisible(), answer == QMessageBox::Cancel);
        QStringList names;
        for (const QString& name : folder.entries()) {
            names << QString::fromStdString(readDocument(folder.path(name)).scene.names.at(0));
        }
        QTEST(names, "names");
    }

    void aChangeDuringOpeningCountsAsAnothers() {
        const Scratch folder;
        const QString path = folder.put("yard.lariat", encode({yard()}));
        Driver d;
        const auto change = [&] { folder.put("yard.lariat", encode({})); };
        connect(&d.editor, &Editor::changed, this, change, Qt::SingleShotConnection);
        d.window.imports().open({path});
        d.finishJobs();
        d.answerWith(QMessageBox::Cancel);
        d.run("save");
        QCOMPARE(folder.get("yard.lariat"), encode({}));
    }

    void whatANewerLariatSavedIsNeverReplaced() {
        const Scratch folder;
        const QByteArray newer = withChunk(encode({yard()}), "note");
        const QString path = folder.put("yard.lariat", newer);
        Driver d;
        d.window.imports().open({path});
        d.finishJobs();
        d.window.files().save(path);
        d.finishJobs();
        QVERIFY2(d.told().contains("another name"), qPrintable(d.told()));
        d.answerWith(folder.path("mine.lariat"));
        d.run("save");
        QCOMPARE(folder.get("yard.lariat"), newer);
        QCOMPARE(readDocument(folder.path("mine.lariat")).inputs, QStringList());
    }

    void whatANewerLariatLeftUnsavedReplacesNoDocument() {
        const Scratch folder;
        const QByteArray saved = encode({yard()});
        const QString path = folder.put("yard.lariat", saved);
        Driver d{SceneData()};
        d.window.files().recover(
            {{"yard", path, stampOf(path), {}}, folder.put("left.lariat", withChunk(saved, "note")), {}});
        d.finishJobs();
        d.editor.perform(op::Rename{"Own"}, NodeSet{0});
        d.answerWith(folder.path("mine.lariat"));
        d.run("save");
        QCOMPARE(folder.get("yard.lariat"), saved);
        QCOMPARE(readDocument(folder.path("mine.lariat")).scene.names[0], "Own");
    }

    void readingAModelAgainNeverDetachesItsDocument() {
        const Scratch folder;
        Driver d;
        d.window.imports().open({folder.put("part.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")});
        d.finishJobs();
        QVERIFY(d.window.imports().canReread());
        d.window.files().save(folder.path("project.lariat"));
        d.finishJobs();
        QVERIFY(!d.window.imports().canReread());
    }

    void aModelThatCannotBeReadAgainStays() {
        const Scratch folder;
        Driver d;
        d.window.imports().add({folder.put("part.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")});
        d.finishJobs();
        const QByteArray before = d.bytes();
        folder.put("part.obj", "");
        d.window.imports().reread({});
        d.finishJobs();
        QCOMPARE(d.bytes(), before);
        QVERIFY(d.window.imports().canReread());
    }

    void aDeletedDocumentIsOfferedForSaving() {
        const QString path = folder_.path("deleted.lariat");
        Driver d;
        d.window.files().save(path);
        d.run("save"); // its own save is no other's change
        QVERIFY(QFile::remove(path));
        d.answerWith(QMessageBox::Save);
        d.window.close();
        LARIAT_TRY_VERIFY(!d.window.isVisible());
        QCOMPARE(readDocument(path).scene.size(), yard().size());
    }

    void theSectionAndSelectedFacesAreAutosavedAndSaved() {
        Driver d;
        d.window.files().save(folder_.path("faces.lariat"));
        d.run("level-face");
        d.window.files().autosave().setInterval(std::chrono::milliseconds(1));
        d.click(d.at(3.2, 0.1, 0.5));
        const FaceSet faces = d.editor.faces();
        QCOMPARE(faces.size(), 1U);
        d.run("section");
        LARIAT_TRY_COMPARE(recoveryFiles().size(), 1);
        const Contents copy = readDocument(recoveryFiles().front());
        QVERIFY(copy.faces == faces && copy.view->section);
        d.window.files().save(folder_.path("faces.lariat"));
        d.run("level-object");
        d.window.imports().open({folder_.path("faces.lariat")});
        d.finishJobs();
        QVERIFY(d.editor.faces() == faces && d.editor.settings().level == Level::Face);
    }

    void closingWaitsForAJobAndKeepsWhatWasTyped() {
        Driver d;
        d.window.files().save(folder_.path("typed.lariat"));
        d.click(d.at(0, 2.5));
        auto* field = d.window.findChild<QLineEdit*>("field-0-0");
        field->setFocus();
        field->selectAll();
        QTest::keyClicks(field, "7");
        takeWritingStep(d.editor, d.window.files(), ExportStep{{folder_.path("last.stl")}, Scope::Scene});
        d.answerWith(QMessageBox::Save);
        d.window.close();
        LARIAT_TRY_VERIFY(!d.window.isVisible());
        QVERIFY(!folder_.get("last.stl").isEmpty());
        QCOMPARE(readDocument(folder_.path("typed.lariat")).scene.locals.at(d.id("Top")).translation.x, 7);
    }
};

} // namespace lariat::test

LARIAT_WINDOW_TEST_MAIN(lariat::test::ClosingTest)
#include "closing_test.moc"
