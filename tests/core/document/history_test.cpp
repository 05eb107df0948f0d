#include "core/base/error.h"
#include "core/io/lariat/format.h"
#include "core/operations/pivots.h"
#include "core/operations/sets_and_views.h"
#include "core/operations/states.h"
#include "core/operations/structure.h"
#include "core/operations/transforms.h"
#include "core/select/combine.h"
#include "core/select/select.h"
#include "tests/core/support/random_scene.h"
#include "tests/support/rounds.h"
#include "tests/support/shapes.h"
#include "tests/support/steps.h"
#include "tests/support/surfaces.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

Contents liveContents(const Document& document) {
    return contentsOf(document.scene(), document.selection(), {});
}

QString difference(const Contents& a, const Contents& b) {
    return a.selection == b.selection ? differenceBetween(a.scene, b.scene) : "selection";
}

/// Whether all that was kept up to date through edits is what a fresh start gives.
bool isUpToDate(const SceneIndex& index, const Box& probe) {
    const Scene& scene = index.scene();
    const SceneIndex fresh{Scene(scene.data())};
    return std::ranges::equal(scene.order(), fresh.scene().order()) && scene.shown() == fresh.scene().shown() &&
           scene.selectable() == fresh.scene().selectable() && scene.usedMeshes() == fresh.scene().usedMeshes() &&
           std::ranges::all_of(scene.order(), [&](NodeId id) { return scene.world(id) == fresh.scene().world(id); }) &&
           selectInBox(index, probe) == selectInBox(fresh, probe);
}

void tryRandomEdit(Random& random, Document& document) {
    try {
        document.apply(randomEdit(random, document.scene()));
    } catch (const Error& refusal) {
        QVERIFY(!messageOf(refusal).isEmpty());
    }
}

Edit moveBy(const Scene& scene, const NodeSet& nodes, const Vec3& offset) {
    return transformNodes(scene, nodes, [&](NodeId) { return Affine::translate(offset); }, "Move");
}

} // namespace

class HistoryTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void thousandsOfEditsUndoRedoAndReopenExactly() {
        std::size_t steps = 0;
        for (int seed = 0; seed < rounds(12); ++seed) {
            Random random(seed);
            Document document{SceneIndex(Scene(randomScene(random, 40)))};
            std::vector<Contents> states{liveContents(document)};
            for (int edit = 0; edit < 500; ++edit) {
                if (random.chance(0.08)) {
                    goTo(document, document.history().done() -
                                       random.below(std::min<std::size_t>(document.history().done(), 4) + 1));
                    QCOMPARE(difference(liveContents(document), states[document.history().done()]), "");
                }
                const std::size_t before = document.history().done();
                tryRandomEdit(random, document);
                if (document.history().done() > before) {
                    const auto toRedo =
                        static_cast<std::ptrdiff_t>(document.history().size() - document.history().done());
                    const auto place = states.erase(
                        states.begin() + static_cast<std::ptrdiff_t>(document.history().done()), states.end() - toRedo);
                    states.insert(place, liveContents(document));
                }
                QVERIFY(isUpToDate(document.index(), Box::around(random.point(4), Vec3(3.0))));
                QVERIFY(document.selection() == settled(document.scene(), document.selection()));
                if (edit % 10 == 0) {
                    QCOMPARE(difference(decode(encode(liveContents(document))), states[document.history().done()]), "");
                }
            }
            steps += document.history().size();
            for (const std::size_t step : {std::size_t{0}, document.history().size(), document.history().size() / 2}) {
                goTo(document, step);
                QCOMPARE(difference(liveContents(document), states[step]), "");
                QVERIFY(isUpToDate(document.index(), Box::around(Vec3(0.0), Vec3(3.0))));
            }
        }
        QVERIFY(steps > 2000);
    }

    void searchesStayRightAsEditedObjectsPileUp() {
        Random random(1);
        Document document{SceneIndex(Scene(randomScene(random, 4000)))};
        for (int round = 0; round < 25; ++round) {
            NodeSet nodes;
            for (int i = 0; i < 300; ++i) {
                nodes.insert(random.below(document.scene().idLimit()));
            }
            nodes &= document.scene().objects();
            document.apply(round % 4 == 0 ? removeNodes(document.scene(), nodes)
                                          : op::SetField{{Field::Position, 0}, static_cast<double>(round)}.run(
                                                document.scene(), nodes));
            QVERIFY(isUpToDate(document.index(), Box::around(random.point(4), Vec3(3.0))));
        }
    }

    void aSmallBudgetForgetsOldStepsAndKeepsTheRestWhole() {
        Random random(2);
        Document document(SceneIndex(Scene(randomScene(random, 40))), {}, 30'000);
        for (int edit = 0; edit < 1000; ++edit) {
            const Contents before = liveContents(document);
            const std::uint64_t revision = document.revision();
            tryRandomEdit(random, document);
            if (const std::size_t end = document.history().done(); edit % 7 == 0 && document.revision() != revision) {
                goTo(document, 0);
                QVERIFY(isUpToDate(document.index(), Box::around(Vec3(0.0), Vec3(3.0))));
                goTo(document, end - 1);
                QCOMPARE(difference(liveContents(document), before), "");
            }
        }
        QVERIFY(document.history().size() > 0 && document.history().size() < 100);
    }

    void aCopyGoesItsOwnWay() {
        Random random(3);
        Document document{SceneIndex(Scene(randomScene(random, 40)))};
        std::vector<Contents> states{liveContents(document)};
        while (document.history().size() < 60) {
            tryRandomEdit(random, document);
            states.resize(document.history().done());
            states.push_back(liveContents(document));
        }
        for (int round = 0; round < 40; ++round) {
            Document copy = document;
            goTo(copy, random.below(states.size()));
            if (round % 2 == 0) {
                document = std::move(copy);
            } else {
                copy.apply(removeNodes(copy.scene(), copy.scene().nodes()));
            }
            QCOMPARE(difference(liveContents(document), states[document.history().done()]), "");
            QVERIFY(isUpToDate(document.index(), Box::around(Vec3(0.0), Vec3(3.0))));
        }
    }

    void forgottenMeshesAreFreed() {
        SceneData data;
        const NodeId ball = addObject(data, "Ball", ballMesh(1, 100, 100));
        const std::weak_ptr<const Geometry> first = data.meshes[0].geometry;
        Document document(SceneIndex(Scene(std::move(data))), {}, 1'000'000);
        for (int round = 0; round < 5; ++round) {
            QVERIFY(round > 1 || !first.expired());
            document.apply(moveBy(document.scene(), {ball}, Vec3(1.0)));
            Progress progress;
            document.apply(op::ApplyTransform{Applying::All}.run(document.scene(), {ball}, progress));
            if (document.needsTidying()) {
                document.tidy();
            }
        }
        QVERIFY(first.expired());
    }

    void selectingKeepsASectionThatCanBeRedone() {
        SceneData data;
        const NodeId box = addObject(data, "Box", boxMesh(Vec3(1.0)));
        Document document{SceneIndex(Scene(data))};
        Edit cut(document.scene(), "Cut");
        cut.section = Section(Box{Vec3(-1.0), Vec3(0.0)});
        document.apply(std::move(cut));
        goTo(document, 0);
        document.apply(selectionEdit(document.scene(), {box}, "Select"));
        goTo(document, document.history().size());
        QVERIFY(document.section().has_value());
    }

    void selectingKeepsWhatCanBeRedone() {
        SceneData data;
        const NodeId box = addObject(data, "Box", boxMesh(Vec3(1.0)));
        Document document{SceneIndex(Scene(data))};
        const Scene& scene = document.scene();
        document.apply(moveBy(scene, {box}, Vec3(1.0)));
        document.apply(op::Duplicate::run(scene, {box}));
        const Contents end = liveContents(document);
        for (int strayClicks = 0; strayClicks < 3; ++strayClicks) {
            goTo(document, 0);
            document.apply(selectionEdit(scene, {box}, "Select"));
            QCOMPARE(document.history().size(), 3U);
            goTo(document, 3);
            QCOMPARE(difference(liveContents(document), end), "");
        }
        goTo(document, 1);
        document.apply(removeNodes(scene, {box}));
        QCOMPARE(document.history().size(), 2U);
    }

    void selectingIsAStepButNoModification() {
        SceneData data;
        const NodeId box = addObject(data, "Box", boxMesh(Vec3(1.0)));
        Document document{SceneIndex(Scene(data))};
        std::vector<Changes> notices;
        const auto apply = [&](Edit edit) {
            if (const Changes changes = document.apply(std::move(edit)); changes != Changes()) {
                notices.push_back(changes);
            }
        };
        const std::uint64_t saved = document.revision();
        for (int twice = 0; twice < 2; ++twice) {
            apply(selectionEdit(document.scene(), {box}, "Select"));
            apply(moveBy(document.scene(), {box}, Vec3(0.0)));
            apply(removeSet(document.scene(), "No such set"));
        }
        QCOMPARE(document.history().size(), 1U);
        QCOMPARE(document.revision(), saved);
        QVERIFY(notices.size() == 1 && notices[0].selection && !notices[0].picture);

        apply(setFlag(document.scene(), {box}, hiddenFlag));
        QVERIFY(document.revision() != saved && document.selection().empty() && notices.back().picture);
        undo(document);
        QVERIFY(document.revision() == saved && document.selection() == NodeSet{box});
    }
};

QTEST_GUILESS_MAIN(HistoryTest)
#include "history_test.moc"
