// What happens during a long job, and when something fails.

#include "app/features/messages/banner.h"
#include "app/view/canvas.h"
#include "core/io/lariat/format.h"
#include "core/operations/insertion.h"
#include "core/operations/structure.h"
#include "tests/app/editor/held_job.h"
#include "tests/app/window/driver.h"
#include "tests/render/gl_spy.h"
#include "tests/support/scratch.h"
#include "tests/support/showroom.h"

#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QOpenGLContext>
#include <QPushButton>
#include <QSettings>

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

/// Makes the next `count` drawings run out of memory.
void spoilDrawings(Driver& d, int count) {
    const auto change = [left = std::make_shared<int>(count)](NodeId) {
        if ((*left)-- > 0) {
            throw std::bad_alloc();
        }
        return Affine();
    };
    d.editor.highlights().setMotion(Motion{{d.id("Top")}, change});
}

} // namespace

class WaitingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { isolateApplication(); }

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
        QTRY_COMPARE(d.window.findChild<QLabel*>("job")->text(), "Grinding, then: Merge into One, Delete");
        held.finish();
        d.finishJobs();
        QCOMPARE(d.id("Top"), none);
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
        QTRY_VERIFY(notice->isVisible());
        QVERIFY(notice->findChild<QLabel*>()->text().contains("Grinding"));
        d.answerWith(QMessageBox::Discard);
        notice->findChild<QPushButton*>()->click();
        d.finishJobs();
        QTRY_VERIFY(command == "close-window" ? !d.window.isVisible() : d.id("Buried") == none);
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
        QTRY_VERIFY(!d.window.isVisible());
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
        QTRY_COMPARE_WITH_TIMEOUT(d.editor.scene().idLimit(), model.size(), 60'000);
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
        QVERIFY(d.window.findChild<Banner*>()->text().contains("clipboard"));
    }

    void anExceptionInAnyHandlerIsAMessage() {
        class Thrower : public QObject {
            bool event(QEvent* /*event*/) override { throw std::bad_alloc(); }
        } thrower;
        const Driver d;
        QCoreApplication::postEvent(&thrower, new QEvent(QEvent::User));
        QTRY_VERIFY(d.window.findChild<Banner*>()->text().contains("memory"));
    }

    void theDefaultFormatIsTheViewsOwn() { QCOMPARE(QSurfaceFormat::defaultFormat(), Canvas::surfaceFormat()); }

    void aLostContextIsReplaced() {
        constexpr GLenum contextLost = 0x0507;
        Driver d;
        d.expectDrawingToFail();
        Canvas& canvas = *d.viewport.canvas();
        canvas.setResolver(GlSpy::spyOn(resolveWithQt, {}));
        d.click(d.at(3, 0));
        d.settle();
        const QImage whole = canvas.grabFramebuffer();
        const auto lose = [&] {
            const QPointer<QOpenGLContext> lost = canvas.context();
            GlSpy::part.error = contextLost;
            canvas.update();
            return QTest::qWaitFor([&] { return lost.isNull(); });
        };
        QVERIFY(lose());
        d.settle();
        QCOMPARE(canvas.grabFramebuffer(), whole);
        QVERIFY(canvas.isVisible() && canvas.geometry() == d.viewport.rect());
        QVERIFY(lose());
        QTRY_VERIFY(d.window.findChild<Banner*>()->text().contains("half the resolution"));
        d.settle();
    }

    void aCardsSpeedIsRemembered() {
        Driver d;
        Canvas& canvas = *d.viewport.canvas();
        canvas.setResolver(GlSpy::spyOn(resolveWithQt, {"Slow", 100}));
        const auto speedAfterFrames = [&](int frames) {
            for (int frame = 0; frame <= frames; ++frame) {
                d.editor.viewState().setCamera({.eye = {frame, 0, 10}});
                canvas.grabFramebuffer();
            }
            canvas.restart();
            return QSettings().value("speeds/Slow").toDouble();
        };
        const double first = speedAfterFrames(0);
        const double learnt = speedAfterFrames(6);
        QCOMPARE_LT(learnt, first / 2);
        QCOMPARE_LE(speedAfterFrames(0), learnt);
    }

    void theViewFallsBackAndRecovers_data() {
        QTest::addColumn<int>("failures");
        QTest::addColumn<QString>("told");
        QTest::newRow("once") << 1 << "half the resolution";
        QTest::newRow("twice") << 2 << "coarsely";
        QTest::newRow("until nothing is left") << 3 << "";
    }
    void theViewFallsBackAndRecovers() {
        QFETCH(int, failures);
        QFETCH(QString, told);
        Driver d;
        d.expectDrawingToFail();
        d.settle();
        const QImage whole = d.viewport.canvas()->grabFramebuffer();
        const QColor box = d.colourAt(d.at(3, 0));
        spoilDrawings(d, failures);
        const QWidget* offer = d.window.findChild<Banner*>();
        if (told.isEmpty()) {
            const auto shownNotice = [&] {
                const QList<QFrame*> notices = d.viewport.findChildren<QFrame*>("notice");
                const auto found = std::ranges::find_if(notices, &QWidget::isVisible);
                return offer = found == notices.end() ? nullptr : *found;
            };
            QTRY_VERIFY(shownNotice() != nullptr);
        } else {
            QTRY_VERIFY(d.window.findChild<Banner*>()->text().contains(told));
            d.settle();
            QVERIFY(std::abs(d.colourAt(d.at(3, 0)).green() - box.green()) < 4);
            QVERIFY(d.viewport.canvas()->grabFramebuffer() != whole);
        }
        d.editor.highlights().setMotion({});
        offer->findChild<QPushButton*>()->click();
        d.settle();
        QCOMPARE(d.viewport.canvas()->grabFramebuffer(), whole);
    }
};

} // namespace lariat::test

LARIAT_WINDOW_TEST_MAIN(lariat::test::WaitingTest)
#include "waiting_test.moc"
