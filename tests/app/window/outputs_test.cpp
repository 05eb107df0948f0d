// What the window writes: it asks once before it replaces anything, and a recipe writes the same.
#include "core/operations/naming.h"
#include "core/operations/states.h"
#include "tests/app/window/driver.h"
#include "tests/support/scratch.h"
#include "tests/support/showroom.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>

namespace lariat::test {

namespace {

void chooseFormat(Driver& d, int format) {
    d.answerWith([format](QDialog& dialog) { dialog.findChild<QComboBox*>("format")->setCurrentIndex(format); });
}

/// Presses `button` in the next dialog, which must name each of `files`.
void expectQuestion(Driver& d, const QStringList& files, QMessageBox::StandardButton button) {
    d.answerWith([=](QDialog& dialog) {
        auto* const box = qobject_cast<QMessageBox*>(&dialog);
        QVERIFY(box != nullptr);
        const QString text = box->text();
        box->button(button)->click();
        for (const QString& file : files) {
            QVERIFY2(text.contains(file), qPrintable(text));
        }
    });
}

} // namespace

class OutputsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { isolateApplication(); }

    void itAsksOnceAboutAllThatItWouldReplace_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QStringList>("files");
        QTest::newRow("beside an OBJ") << "export" << QStringList{"a.mtl", "a.texture1.png"};
        QTest::newRow("an OBJ too") << "export" << QStringList{"a.obj", "a.mtl"};
        QTest::newRow("a recipe") << "run-recipe" << QStringList{"a.mtl", "a.csv", "Crate.glb"};
    }
    void itAsksOnceAboutAllThatItWouldReplace() {
        QFETCH(QString, command);
        QFETCH(QStringList, files);
        const Scratch folder;
        const QString recipe = folder.put("a.recipe", "move 1,0,0\nexport a.obj\ntable a.csv name\nexport-each .");
        std::ranges::for_each(files, [&](const QString& file) { folder.put(file, "precious"); });
        const QStringList before = folder.entries();
        Driver d(showroom());
        for (const auto answer : {QMessageBox::Cancel, QMessageBox::Yes}) {
            QCOMPARE(folder.entries(), before);
            QCOMPARE(d.editor.history().size(), 0U);
            if (command == "export") {
                chooseFormat(d, 2);
                d.answerWith(folder.path("a.obj"));
            } else {
                d.answerWith(recipe);
                d.answerWith(folder.path("."));
            }
            expectQuestion(d, files, answer);
            d.run(command);
            d.finishJobs();
            for (const QString& file : files) {
                QCOMPARE(folder.get(file) == "precious", answer == QMessageBox::Cancel);
            }
        }
    }

    void anExportLeavesOutWhatIsHiddenAndCountsIt() {
        const Scratch folder;
        Driver d;
        QStringList details;
        connect(&d.editor, &Editor::message, this, [&](const Message& message) { details += message.details; });
        d.editor.perform(op::Hide(), NodeSet{d.id("Top")});
        chooseFormat(d, 1);
        d.answerWith(folder.path("a.gltf"));
        d.run("export");
        d.finishJobs();
        QVERIFY(folder.get("a.gltf").contains("Left") && !folder.get("a.gltf").contains("Top"));
        QVERIFY(details.contains("Left out, since hidden: 1 object."));
    }

    void aRecipeWritesWhatTheWindowWrote() {
        const Scratch folder;
        const Scratch again;
        Driver d;
        d.editor.perform(op::Rename{"{name} and {{name}}"}, NodeSet{d.id("Left")});
        d.savePicture(folder.path("view.png"), 160);
        d.run("find-clashes");
        d.window.findChild<QLineEdit*>("length")->parentWidget()->findChild<QComboBox*>()->setCurrentIndex(1);
        d.type("length", "2.5 m");
        d.finishJobs();
        d.answerWith(folder.path("pairs.csv"));
        d.run("write-clashes");
        d.finishJobs();
        QVERIFY(folder.get("pairs.csv").contains("{name} and {{name}}"));

        d.answerWith(again.put("a.recipe", d.recipe().toUtf8()));
        d.answerWith(again.path("."));
        d.editor.goTo(0);
        d.run("run-recipe");
        d.finishJobs();
        const QString title = d.window.files().title();
        QCOMPARE(again.get(title + "-pairs.csv"), folder.get("pairs.csv"));
        const QImage picture(again.path(title + "-view.png"));
        QVERIFY(!picture.isNull());
        QCOMPARE(picture, QImage(folder.path("view.png")));
    }
};

} // namespace lariat::test

LARIAT_WINDOW_TEST_MAIN(lariat::test::OutputsTest)
#include "outputs_test.moc"
