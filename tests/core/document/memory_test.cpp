#include "core/base/error.h"
#include "core/io/lariat/contents.h"
#include "core/operations/states.h"
#include "core/operations/structure.h"
#include "core/select/select.h"
#include "tests/core/support/random_scene.h"
#include "tests/support/scarce_memory.h"
#include "tests/support/steps.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

/// All that a user could tell about a document.
struct State {
    explicit State(const Document& document)
        : contents(contentsOf(document.scene(), document.selection(), {})), revision(document.revision()),
          done(document.history().done()),
          inBox(selectInBox(document.index(), Box::around(Vec3(0.0), Vec3(3.0))).size()) {
        for (const NodeId id : document.scene().order()) {
            worlds.push_back(document.scene().world(id));
        }
    }

    bool operator==(const State& other) const {
        return differenceBetween(contents.scene, other.contents.scene).isEmpty() &&
               contents.selection == other.contents.selection && revision == other.revision && inBox == other.inBox &&
               worlds == other.worlds;
    }

    Contents contents;
    std::uint64_t revision;
    std::size_t done;
    std::size_t inBox;
    std::vector<Affine> worlds;
};

Edit anyEdit(Random& random, const Scene& scene) {
    try {
        return randomEdit(random, scene);
    } catch (const Error&) {
        return {scene, "Refused"};
    }
}

} // namespace

class MemoryTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aStepThatRunsOutOfMemoryChangesNothing() {
        Random random(1);
        Document document(SceneIndex(Scene(randomScene(random, 20))), {}, 30'000);
        int failures = 0;
        for (int round = 0; round < 150; ++round) {
            const State before(document);
            const Document elsewhere = round % 2 == 0 ? document : Document(); // as autosave holds one
            for (long allocations = 0;; ++allocations, ++failures) {
                Random same(round);
                Edit edit = anyEdit(same, document.scene());
                const auto step = [&] {
                    if (round % 10 == 9) {
                        document.tidy();
                    } else {
                        if (round % 4 == 3) {
                            undo(document);
                        } else {
                            document.apply(std::move(edit));
                        }
                    }
                };
                if (!runsOut(allocations, step)) {
                    break;
                }
                QVERIFY(State(document) == before);
                QCOMPARE(document.history().done(), before.done);
            }
        }
        QVERIFY(failures > 3000);
    }

    void tidyingKeepsEveryStateThatCanBeReached() {
        std::size_t dropped = 0;
        for (int seed = 0; seed < 6; ++seed) {
            Random random(seed);
            Document document(SceneIndex(Scene(randomScene(random, 40))), {}, 60'000);
            for (int round = 0; round < 300; ++round) {
                if (random.chance(0.25)) {
                    undo(document);
                } else {
                    document.apply(anyEdit(random, document.scene()));
                }
                if (round % 15 != 0) {
                    continue;
                }
                Document untidied = document;
                document.tidy();
                dropped += untidied.scene().idLimit() - document.scene().idLimit();
                Document tidied = document;
                for (std::size_t steps = 0; steps <= document.history().size(); ++steps) {
                    goTo(untidied, steps);
                    goTo(tidied, steps);
                    QVERIFY(State(tidied) == State(untidied));
                }
            }
        }
        QVERIFY(dropped > 200);
    }

    void whatIsKeptForUndoStaysWithinTheBudget_data() {
        QTest::addColumn<bool>("undone");
        QTest::newRow("duplicate and undo") << true;
        QTest::newRow("duplicate and delete") << false;
    }
    void whatIsKeptForUndoStaysWithinTheBudget() {
        QFETCH(bool, undone);
        constexpr std::size_t budget = 1'000'000;
        Random random(2);
        Document document(SceneIndex(Scene(randomScene(random, 500))), {}, budget);
        document.apply(clearFlag(document.scene(), document.scene().nodes(), lockedFlag));
        const std::size_t live = document.scene().idLimit();
        for (int round = 0; round < 60; ++round) {
            const NodeSet originals = document.scene().nodes();
            document.apply(op::Duplicate::run(document.scene(), originals));
            if (undone) {
                undo(document);
            } else {
                document.apply(removeNodes(document.scene(), document.scene().nodes() - originals));
            }
            if (document.needsTidying()) {
                document.tidy();
            }
            QCOMPARE(document.scene().nodes().size(), live);
            QCOMPARE_LE((document.scene().idLimit() - live) * (sizeof(Node) + sizeof(Affine)), budget);
        }
    }
};

QTEST_GUILESS_MAIN(MemoryTest)
#include "memory_test.moc"
