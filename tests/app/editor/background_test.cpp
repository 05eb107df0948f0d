// What works on copies beside the jobs, while the scene goes on changing.
#include "app/editor/autosave.h"
#include "app/editor/background.h"
#include "core/io/lariat/format.h"
#include "core/operations/transforms.h"
#include "core/scene/measure.h"
#include "tests/support/patience.h"
#include "tests/support/scratch.h"
#include "tests/support/shapes.h"

#include <QDirIterator>
#include <QSignalSpy>
#include <QStandardPaths>
#include <QTest>

namespace lariat::test {
namespace {

Document boxesAtTheOrigin() {
    SceneData scene;
    for (int i = 0; i < 300; ++i) {
        addObject(scene, "Box", boxMesh(Vec3(1.0)));
    }
    const Scene all(scene);
    return Document(SceneIndex(all), all.nodes());
}

} // namespace

class BackgroundTest : public QObject {
    Q_OBJECT

    Scratch data_;

    static QString recoveryFolder() {
        return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
    }

private Q_SLOTS:
    void initTestCase() {
        qputenv("XDG_DATA_HOME", QFile::encodeName(data_.path(".")));
        QDir(recoveryFolder()).removeRecursively(); // on Windows it goes by this suite's name
    }

    void aTaskAnswersForTheSceneThatItWasGiven_data() {
        QTest::addColumn<bool>("follows");
        QTest::newRow("started anew") << false;
        QTest::newRow("following") << true;
    }
    void aTaskAnswersForTheSceneThatItWasGiven() {
        QFETCH(bool, follows);
        Editor editor;
        editor.replace(boxesAtTheOrigin());
        LatestTask task;
        QList<int> answered;
        for (int step = 1; step <= 100; ++step) {
            editor.perform(op::Move{{1, 0, 0}});
            const auto work = [&, step, scene = editor.scene()](Progress&) -> LatestTask::Finish {
                return [&, step, bounds = tightBounds(scene, scene.objects())] {
                    QCOMPARE(bounds.min.x, step - 0.5);
                    QCOMPARE(bounds.max.x, step + 0.5);
                    answered << step;
                };
            };
            if (follows) {
                task.follow(work);
            } else {
                task.start(work);
            }
            if (step % 10 == 5) {
                QTest::qWait(1);
            }
        }
        LARIAT_TRY_VERIFY(!task.busy());
        QVERIFY(std::ranges::is_sorted(answered) && answered.endsWith(100));
        QCOMPARE(answered.contains(1), follows);
    }

    void aCancelledTaskHasNoFinishAndAFailureIsTold() {
        LatestTask task;
        const QSignalSpy failures(&task, &LatestTask::failed);
        task.start([](Progress&) { return [] { QFAIL("It was cancelled."); }; });
        task.cancel();
        QVERIFY(!task.busy());
        task.follow([](Progress&) -> LatestTask::Finish { throw Error("It broke."); });
        LARIAT_TRY_COMPARE(failures.size(), 1);
        QCOMPARE(failures.front().front(), "It broke.");
    }

    void autosaveCopiesOneWholeStateAtATime() {
        Editor editor;
        editor.replace(boxesAtTheOrigin());
        Autosave autosave(editor);
        autosave.setInterval({});
        const auto savedPlace = [&] {
            QDirIterator copies(recoveryFolder(), {"*.lariat"}, QDir::Files);
            const Scene scene(copies.hasNext() ? readDocument(copies.next()).scene : SceneData());
            const Box bounds = tightBounds(scene, scene.objects());
            return bounds.empty() ? 0 : (bounds.size() == Vec3(1.0) ? bounds.centre().x : -1);
        };
        for (int step = 1; step <= 60; ++step) {
            editor.perform(op::Move{{1, 0, 0}});
            autosave.setUnsaved(true, {"Boxes", {}, {}, {}});
            QCoreApplication::processEvents();
            editor.perform(op::Move{{1, 0, 0}});
            QCOMPARE_GE(savedPlace(), 0.0);
        }
        autosave.setUnsaved(true, {"Boxes", {}, {}, {}});
        LARIAT_TRY_COMPARE(savedPlace(), 120.0);
    }
};

} // namespace lariat::test

QTEST_GUILESS_MAIN(lariat::test::BackgroundTest)
#include "background_test.moc"
