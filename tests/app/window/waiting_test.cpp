// What happens during a long job.

#include "app/features/messages/banner.h"
#include "core/io/lariat/format.h"
#include "core/operations/insertion.h"
#include "core/operations/sets_and_views.h"
#include "core/operations/structure.h"
#include "tests/app/editor/held_job.h"
#include "tests/app/window/driver.h"
#include "tests/support/nearness.h"
#include "tests/support/scratch.h"
#include "tests/support/showroom.h"

#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QPushButton>

namespace lariat::test {
namespace {

class CountingClipboard : public QMimeData {
public:
    [[nodiscard]] QStringList formats() const override {
        ++questions;
        return {"text/plain"};
    }

    mutable int questions = 0;
};

} // namespace

class WaitingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { isolateApplication(); }

    void viewsThatAreKeptMeanwhileGetNamesOfTheirOwn() {
        Driver d;
        HeldJob held(d.editor.jobs());
        for (int round = 0; round < 2; ++round) {
            d.editor.perform(op::KeepView{{}, d.editor.viewState().camera()});
        }
        held.finish();
        d.finishJobs();
        QCOMPARE(d.editor.scene().data().views.size(), 2U);
    }

    void typingIsDroppedWithTheSelectionThatItWasFor() {
        for (const QString name : {"The material's name", "Opacity, from 0 to 1"}) {
            Driver d;
            d.click(d.at(-3, 0));
            const auto fields = d.window.findChildren<QLineEdit*>();
            QLineEdit* const field = *std::ranges::find(fields, name, &QLineEdit::accessibleName);
            LARIAT_TRY_VERIFY(field->isEnabled());
            field->setFocus();
            field->setText("0.5");
            d.editor.select({d.id("Right")}, Combine::Replace, {});
            const QByteArray before = d.bytes();
            QTest::keyClick(field, Qt::Key_Return);
            d.finishJobs();
            QCOMPARE(d.bytes(), before);
        }
    }

    void aMovePicksUpNothingThatAJobSelects() {
        Driver d;
        d.click(d.at(-3, 0));
        HeldJob held(d.editor.jobs());
        d.editor.select({d.id("Right")}, Combine::Replace, {});
        QTest::keyClick(d.window.windowHandle(), Qt::Key_V, Qt::ShiftModifier);
        for (const QPoint& place : {d.at(-2.5, -0.5, 0.5), d.at(-0.5, -0.5, 0.5)}) {
            d.press(place);
            d.release(place);
        }
        held.finish();
        d.finishJobs();
        QVERIFY(isAt(d.editor.scene().world(d.id("Left")).translation, {-1, 0, 0}));
        QVERIFY(isAt(d.editor.scene().world(d.id("Right")).translation, {3, 0, 0}));
    }

    void noCommandActsOnceItsConditionHasGone() {
        Driver d;
        for (const auto& [command, action, place] : d.window.commands().entries()) {
            if (action->isEnabled()) {
                continue;
            }
            HeldJob held(d.editor.jobs());
            action->trigger();
            held.finish();
            d.finishJobs();
            QVERIFY2(d.editor.history().size() == 0 && !action->isEnabled(), qPrintable(command.id));
        }
    }

    void noHandleMovesAnythingDuringAJob() {
        Driver d;
        d.click(d.at(0, 0));
        for (const auto& [key, kind] : {std::pair(Qt::Key_W, Handle::Axis), std::pair(Qt::Key_E, Handle::Ring)}) {
            d.key(key);
            const QPoint grip = d.gripOf(kind, kind == Handle::Ring ? 2 : 0);
            HeldJob held(d.editor.jobs());
            d.press(grip);
            d.move(grip + QPoint(20, 20));
            d.release(grip + QPoint(60, 40));
            held.finish();
            d.finishJobs();
            QVERIFY(d.editor.scene().world(d.id("Middle")) == Affine());
        }
    }

    void aSecondCutLeavesTheClipboard() {
        Driver d;
        d.click(d.at(0, 2.5));
        for (QAction* action : d.window.commands().list("cut cut copy")) {
            action->trigger();
        }
        d.finishJobs();
        QCOMPARE(d.id("Top"), none);
        d.run("paste");
        QCOMPARE(d.selected(), "Top");
    }

    void aKeyPressedDuringAJobFindsWhatThatSelects() {
        Driver d;
        HeldJob held(d.editor.jobs());
        d.editor.select({d.id("Top")}, Combine::Replace, {});
        d.window.commands()["merge-all"]->trigger();
        d.window.commands()["delete"]->trigger();
        LARIAT_TRY_COMPARE(d.window.findChild<QLabel*>("job")->text(), "Grinding, then: Merge into One, Delete");
        held.finish();
        d.finishJobs();
        QCOMPARE(d.id("Top"), none);
    }

    void aSectionIsFittedToWhatIsSelectedInItsTurn() {
        Driver d;
        d.editor.select({d.id("Left")}, Combine::Replace, {});
        HeldJob held(d.editor.jobs());
        d.editor.select({d.id("Top")}, Combine::Replace, {});
        d.window.commands()["fit-section"]->trigger();
        held.finish();
        d.finishJobs();
        QVERIFY(isAt(d.editor.viewState().section().value().box.centre(), {0, 2.5, 0}));
    }

    void leavingShowsWhatItWaitsForAndCanStopThat_data() {
        QTest::addColumn<QString>("command");
        for (const char* command : {"close-window", "new", "open", "open-sample"}) {
            QTest::newRow(command) << command;
        }
    }
    void leavingShowsWhatItWaitsForAndCanStopThat() {
        QFETCH(QString, command);
        const Scratch folder;
        Driver d;
        const HeldJob held(d.editor.jobs());
        if (command == "open") {
            d.answerWith(folder.put("sail.obj", "v 0 0 0\nv 1 0 0\nv 0 0 2\nf 1 2 3\n"));
        }
        d.window.commands()[command]->trigger();
        const auto* notice = d.window.findChild<WaitingNotice*>();
        LARIAT_TRY_VERIFY(notice->isVisible());
        QVERIFY(notice->findChild<QLabel*>()->text().contains("Grinding"));
        d.answerWith(QMessageBox::Discard);
        notice->findChild<QPushButton*>()->click();
        d.finishJobs();
        LARIAT_TRY_VERIFY(command == "close-window" ? !d.window.isVisible() : d.id("Buried") == none);
        QVERIFY(!notice->isVisible());
    }

    void closingAsksAboutWhatWasDoneWhileItWaited() {
        const Scratch folder;
        Driver d;
        d.window.files().save(folder.path("yard.lariat"));
        d.run("select-all");
        HeldJob held(d.editor.jobs());
        d.window.close();
        d.window.commands()["move-by"]->trigger();
        d.answerWith([](QDialog& dialog) { dialog.findChild<QLineEdit*>()->setText("2"); });
        d.answerWith(QMessageBox::Save);
        held.finish();
        LARIAT_TRY_VERIFY(!d.window.isVisible());
        QCOMPARE(Scene(readDocument(folder.path("yard.lariat")).scene).world(d.id("Top")).translation.x, 2);
    }

    void panelsFollowTheNewIdsOfATidiedScene() {
        Driver d{SceneData()};
        d.editor.replace(Document({}, {}, 40'000));
        const auto add = [&](const SceneData& model) {
            d.edit([&](const Scene& scene, const NodeSet&) { return insertScene(scene, model, {}); });
        };
        add(showroom());
        d.run("undo");
        SceneData model = yard();
        model.materials[4].name = "Gold";
        Editor::IdHold hold = d.editor.holdIds();
        add(model);
        d.editor.select({d.id("Top")}, Combine::Replace, {});
        d.finishJobs();
        Q_EMIT d.editor.revealed(d.id("Top"));
        d.run("find-material");
        QComboBox* materials = qobject_cast<QComboBox*>(QApplication::focusWidget());
        materials->setCurrentText("Gold");
        QVERIFY(d.editor.scene().idLimit() > model.size());
        hold.reset();
        LARIAT_TRY_COMPARE(d.editor.scene().idLimit(), model.size());
        QCOMPARE(d.selected(), "Top");
        QVERIFY(d.panel<Outliner>().model().rowOf(d.id("Top")) >= 0);
        d.run("select-none");
        d.key(Qt::Key_Return);
        QCOMPARE(d.selected(), "Top");
    }

    void onlyPastingAsksTheClipboard() {
        Driver d;
        auto* clipboard = new CountingClipboard;
        QGuiApplication::clipboard()->setMimeData(clipboard);
        d.settle();
        clipboard->questions = 0;
        d.drag({d.at(0, 0), d.at(1, 0), d.at(2, 1)}, {}, Qt::RightButton);
        d.run("select-all");
        QCOMPARE(clipboard->questions, 0);
        d.run("paste");
        QVERIFY(d.told().contains("clipboard"));
    }
};

} // namespace lariat::test

LARIAT_WINDOW_TEST_MAIN(lariat::test::WaitingTest)
#include "waiting_test.moc"
