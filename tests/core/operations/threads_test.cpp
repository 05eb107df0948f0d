#include "core/base/error.h"
#include "core/base/lazy.h"
#include "core/base/parallel.h"
#include "core/select/select.h"
#include "tests/core/support/random_scene.h"
#include "tests/support/steps.h"

#include <QTest>

#include <future>

using namespace lariat;
using namespace lariat::test;

class ThreadsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void nestedLoopsVisitEachItemOnce() {
        std::vector<int> visits(37 * 1001);
        parallelEach(37, [&](std::size_t row) {
            parallelFor(1001, 64, [&](std::size_t begin, std::size_t end) {
                for (std::size_t i = begin; i < end; ++i) {
                    ++visits[row * 1001 + i];
                }
            });
        });
        QCOMPARE(std::ranges::count(visits, 1), std::ssize(visits));
    }

    void aLazyValueThatFailedIsMadeByTheNextToAsk() {
        const Lazy<int> lazy;
        QVERIFY_THROWS_EXCEPTION(Cancelled, lazy.get([]() -> int { throw Cancelled(); }));
        std::atomic<int> made = 0;
        parallelEach(100, [&](std::size_t) { lazy.get([&] { return ++made; }); });
        QCOMPARE(lazy.get([] { return 0; }), 1);
    }

    void cancellingStopsALoop() {
        Progress progress;
        std::atomic<int> done = 0;
        const auto work = [&](std::size_t) {
            progress.report(0.5);
            if (++done >= 10) {
                progress.cancel();
            }
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled, parallelEach(100'000, work));
        QVERIFY(done < 100'000);
    }

    void aCopyOfTheIndexIsUntouchedByEdits() {
        Random random(1);
        Document document(SceneIndex(Scene(randomScene(random, 80))), {}, 20'000);
        std::size_t found = 0;
        for (int round = 0; round < 30; ++round) {
            const RegionQuery query{
                View(randomCamera(random), {96, 64}), Rectangle{{5, 5}, {90, 60}}, {static_cast<Mode>(round % 3)}};
            auto answers = std::async(std::launch::async, [copy = document.index(), query]() mutable {
                const SceneIndex index = std::move(copy); // so that this thread lets go of it
                std::vector<NodeSet> all(8);
                std::ranges::generate(all, [&] { return selectInRegion(index, query); });
                return all;
            });
            const NodeSet expected = selectInRegion(document.index(), query);
            for (int edit = 0; edit < 20; ++edit) {
                try {
                    if (edit % 5 == 4) {
                        undo(document);
                    } else {
                        document.apply(randomEdit(random, document.scene()));
                    }
                } catch (const Error&) {
                    continue; // a refused edit changes nothing
                }
            }
            QCOMPARE(std::ranges::count(answers.get(), expected), 8);
            found += expected.size();
        }
        QVERIFY(found > 50);
    }

    void stepsAreTakenOnACopyWhileTheDocumentIsRead() {
        Random random(2);
        Document document{SceneIndex(Scene(randomScene(random, 80)))};
        for (int round = 0; round < 100; ++round) {
            const RegionQuery query{View(randomCamera(random), {96, 64}), Rectangle{{5, 5}, {90, 60}}};
            const NodeSet expected = selectInRegion(document.index(), query);
            Document copy = document;
            auto changes = std::async(std::launch::async, [&] {
                try {
                    return round % 5 == 4 ? goTo(copy, copy.history().done() * 3 / 4)
                                          : copy.apply(randomEdit(random, copy.scene()));
                } catch (const Error&) {
                    return Changes();
                }
            });
            for (int read = 0; read < 4; ++read) {
                QVERIFY(selectInRegion(document.index(), query) == expected);
            }
            changes.get();
            document = std::move(copy);
        }
        QVERIFY(document.history().size() > 3);
    }
};

QTEST_GUILESS_MAIN(ThreadsTest)
#include "threads_test.moc"
