#include "app/features/messages/banner.h"
#include "app/view/canvas.h"
#include "tests/app/window/driver.h"
#include "tests/render/gl_spy.h"
#include "tests/support/showroom.h"

#include <QLabel>
#include <QOpenGLContext>
#include <QPushButton>
#include <QSettings>

namespace lariat::test {
namespace {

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

class FailingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { isolateApplication(); }

    void anExceptionInAnyHandlerIsAMessage() {
        class Thrower : public QObject {
            bool event(QEvent* /*event*/) override { throw std::bad_alloc(); }
        } thrower;
        const Driver d;
        QCoreApplication::postEvent(&thrower, new QEvent(QEvent::User));
        LARIAT_TRY_VERIFY(d.told().contains("memory"));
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
        LARIAT_TRY_VERIFY(d.told().contains("half the resolution"));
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
            LARIAT_TRY_VERIFY(shownNotice() != nullptr);
        } else {
            LARIAT_TRY_VERIFY(d.told().contains(told));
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

LARIAT_WINDOW_TEST_MAIN(lariat::test::FailingTest)
#include "failing_test.moc"
