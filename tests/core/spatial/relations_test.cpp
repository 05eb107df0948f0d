#include "core/operations/transforms.h"
#include "core/spatial/clash/relations.h"
#include "tests/core/spatial/oracle.h"
#include "tests/core/support/random_scene.h"
#include "tests/support/pieces.h"
#include "tests/support/rounds.h"

#include <QTest>

using namespace lariat;
using namespace lariat::test;

namespace {

/// More than the oracle's doubles err at survey coordinates, and than the gap that counts as none.
constexpr double doubt = 2e-6;

/// A seeded scene with some objects moved since it was indexed, and the oracle's gap between each two.
struct Trial {
    explicit Trial(int seed) : random(seed), centre(seed % 3 == 1 ? Vec3(4.5e5, 120, -5.4e6) : Vec3(0.0)) {
        SceneData data = randomScene(random, 24, centre);
        const MeshData hollow = joined(boxMesh({7, 6, 5}), insideOut(boxMesh({4, 4, 4})));
        for (const MeshData& mesh : {ballMesh(2.5, 8, 5), ringMesh(2, 0.8, 8, 4), pipeMesh(1, 6, 6, 2), hollow}) {
            Affine place{random.rotation(), centre + random.point(5)};
            place.linear[0] = place.linear[0] * random.between(-1.5, 1.5) + place.linear[1] * random.between(0, 0.5);
            addObject(data, "Round", mesh, place);
        }
        index = SceneIndex(Scene(std::move(data)));
        const NodeId last = scene().idLimit() - 1;
        const auto nudge = [&](NodeId id) { return Affine::translate({id == last ? 1 : -1, 0.5, 2}); };
        Edit edit = transformNodes(scene(), {last, last - 1}, nudge, {});
        index.swap(edit.patch);

        for (const NodeId id : scene().objects()) {
            const bool solid = scene().geometry(id).volume(scene().world(id).linear).has_value();
            const Figure& figure = figures.try_emplace(id, scene(), id, solid).first->second;
            for (const auto& [other, earlier] : figures) {
                gaps[{id, other}] = gaps[{other, id}] = other == id ? infinity : figure.gapTo(earlier);
            }
        }
    }

    [[nodiscard]] const Scene& scene() const { return index.scene(); }

    [[nodiscard]] NodeSet objectsWhere(const std::function<bool(NodeId)>& holds) const {
        NodeSet objects;
        for (const NodeId id : scene().objects()) {
            if (holds(id)) {
                objects.insert(id);
            }
        }
        return objects;
    }
    NodeSet some(double share) {
        return objectsWhere([&](NodeId) { return random.chance(share); });
    }
    [[nodiscard]] double gapTo(const NodeSet& objects, NodeId id) const {
        double least = infinity;
        for (const NodeId other : objects) {
            least = std::min(least, gaps.at({id, other}));
        }
        return least;
    }

    Random random;
    Vec3 centre;
    SceneIndex index;
    std::map<NodeId, Figure> figures;
    std::map<std::pair<NodeId, NodeId>, double> gaps;
    Progress progress;
};

void checkGaps(Trial& trial) {
    for (const auto& [ids, expected] : trial.gaps) {
        if (const auto [a, b] = ids; a != b) {
            const Gap gap = gapBetween(trial.scene(), a, b);
            QVERIFY2(std::abs(gap.length - expected) < doubt,
                     qPrintable(QString("%1 to %2: %3, not %4").arg(a).arg(b).arg(gap.length).arg(expected)));
            QVERIFY(std::abs(glm::distance(gap.from, gap.to) - gap.length) < doubt);
            QVERIFY(trial.figures.at(a).gapTo(gap.from) < doubt && trial.figures.at(b).gapTo(gap.to) < doubt);
        }
    }
}

void checkNeighbours(Trial& trial) {
    const NodeSet of = trial.some(0.2);
    const NodeSet among = trial.some(0.8);
    for (const double distance : {touchingGap, 0.7, 3.0, 1e300}) {
        const NodeSet near = trial.objectsWhere([&](NodeId id) { return trial.gapTo(of, id) <= distance; });
        QCOMPARE(objectsWithin(trial.index, of, distance, among, trial.progress), (near & among) - of);
        NodeSet listed;
        double last = 0;
        for (const Neighbour& neighbour : neighboursOf(trial.index, of, distance, among, trial.progress)) {
            QVERIFY(std::abs(neighbour.gap - trial.gapTo(of, neighbour.id)) < doubt);
            QVERIFY(neighbour.gap >= std::exchange(last, neighbour.gap));
            listed.insert(neighbour.id);
        }
        QCOMPARE(listed, (near & among) - of);

        const Vec3 point = trial.centre + trial.random.point(5);
        QCOMPARE(objectsWithin(trial.index, point, distance, among, trial.progress),
                 among & trial.objectsWhere([&](NodeId id) { return trial.figures.at(id).gapTo(point) <= distance; }));
    }

    NodeSet chain = of;
    for (std::size_t step = 0; step < trial.figures.size(); ++step) {
        chain |= among & trial.objectsWhere([&](NodeId id) { return trial.gapTo(chain, id) <= touchingGap; });
    }
    QCOMPARE(objectsConnected(trial.index, of, among, trial.progress), chain);

    const NodeSet rooms = trial.some(0.5);
    const NodeSet inside = trial.objectsWhere([&](NodeId id) {
        const Vec3 middle = trial.scene().looseBounds(id).centre();
        return std::ranges::any_of(rooms, [&](NodeId room) { return trial.figures.at(room).contains(middle); });
    });
    QCOMPARE(objectsInside(trial.index, rooms, among, trial.progress), (inside & among) - rooms);
}

void checkPairs(Trial& trial) {
    const NodeSet first = trial.some(0.7);
    const NodeSet second = trial.some(0.6);
    std::vector<std::pair<NodeId, NodeId>> expected;
    for (const auto& [ids, gap] : trial.gaps) {
        const auto [a, b] = ids;
        const bool listedTheOtherWay = b < a && first.contains(b) && second.contains(a);
        if (gap <= 1 && first.contains(a) && second.contains(b) && !listedTheOtherWay) {
            expected.push_back(ids);
        }
    }
    std::vector<std::pair<NodeId, NodeId>> listed;
    for (const ObjectPair& pair : pairsWithin(trial.index, first, second, 1, trial.progress)) {
        QVERIFY(std::abs(pair.gap - trial.gaps.at(listed.emplace_back(pair.a, pair.b))) < doubt);
        QVERIFY(trial.figures.at(pair.a).gapTo(pair.at) < pair.gap / 2 + doubt);
    }
    QCOMPARE(listed, expected);
}

void checkClashes(Trial& trial) {
    const NodeSet& all = trial.scene().objects();
    const NodeSet with = trial.some(0.3);
    std::set<std::pair<NodeId, NodeId>> listed;
    NodeSet clashing;
    for (const ObjectPair& pair : findClashes(trial.index, all, all, defaultClashDepth, trial.progress)) {
        QVERIFY(trial.gaps.at({pair.a, pair.b}) < doubt);
        listed.emplace(pair.a, pair.b);
        clashing |= with.contains(pair.a) ? NodeSet{pair.b} : NodeSet();
        clashing |= with.contains(pair.b) ? NodeSet{pair.a} : NodeSet();
    }
    for (const auto& [ids, gap] : trial.gaps) {
        if (const auto [a, b] = ids; gap < doubt && !listed.contains(std::minmax(a, b))) {
            QVERIFY2(!trial.figures.at(a).plainlyEnters(trial.figures.at(b), 2 * defaultClashDepth),
                     qPrintable(QString("%1 in %2").arg(a).arg(b)));
        }
    }
    QCOMPARE(objectsClashing(trial.index, with, all, trial.progress), clashing);
}

} // namespace

class RelationsTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void agreesWithBruteForce_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < rounds(12); ++seed) {
            QTest::addRow("%d", seed) << seed;
        }
    }
    void agreesWithBruteForce() {
        QFETCH(int, seed);
        Trial trial(seed);
        checkGaps(trial);
        checkNeighbours(trial);
        checkPairs(trial);
        checkClashes(trial);
    }

    void restingObjectsMeetHoweverTheyAreTurned() {
        Random random(1);
        Progress progress;
        for (int round = 0; round < 20; ++round) {
            const Affine world{random.rotation(), random.point(round % 2 == 0 ? 1 : 5e6)};
            SceneData data;
            for (const double height : {0.0, 0.3, 0.6009, 0.902}) {
                addObject(data, "Brick", boxMesh({1, 0.3, 1}), world * Affine::translate({0, height, 0}));
            }
            const SceneIndex index{Scene(data)};
            const NodeSet& all = index.scene().objects();
            QCOMPARE(gapBetween(index.scene(), 0, 1).length, 0.0);
            QCOMPARE(pairsWithin(index, all, all, 0, progress).size(), 1U);
            QCOMPARE(objectsConnected(index, {0}, all, progress), (NodeSet{0, 1, 2}));
        }
    }

    void findsDuplicatesWhateverTheirTriangles() {
        Random random(1);
        const Affine place{random.rotation(), {4.5e5, 120, -5.4e6}};
        const MeshData cube = boxMesh({1, 1, 1});
        SceneData data;
        addObject(data, "Original", cube, place);
        addObject(data, "Moved", cube, place * Affine::translate({0.001, 0, 0}));
        addObject(data, "More", joined(cube, ballMesh(0.1)), place);
        addObject(data, "One face", moved(sheetMesh(1), {0, 0, 0.5}), place);
        addObject(data, "Wire", wireMesh(1, 1), place);
        addObject(data, "Shorter wire", wireMesh(0.9, 1), place);
        const NodeSet duplicates{
            addObject(data, "Copy", cube, place), addObject(data, "Mirrored", cube, place * Affine::scale({-1, 1, 1})),
            addObject(data, "Baked", moved(cube, Affine{place.linear}), Affine::translate(place.translation)),
            addObject(data, "Divided", skinOf({{0, 0, 0}}, random), place),
            addObject(data, "Divided wire", wireMesh(1, 7), place)};
        const SceneIndex index{Scene(data)};
        Progress progress;
        QCOMPARE(duplicateObjects(index, index.scene().nodes(), progress), duplicates);
        QCOMPARE(duplicateObjects(index, duplicates, progress).size(), 3U);
    }

    void aDragStrikesWhatTheMoveWouldClashWith() {
        Progress progress;
        std::size_t hits = 0;
        for (int seed = 0; seed < rounds(10); ++seed) {
            Random random(seed);
            const SceneIndex index{Scene(randomScene(random, 60))};
            const std::vector<NodeId> objects = index.scene().objects().toVector();
            const NodeSet moving{objects[random.below(objects.size())], objects[random.below(objects.size())]};
            const MovingClashes drag(index, moving, index.scene().objects());
            for (int step = 0; step < 5; ++step) {
                const Affine change{random.rotation() * random.between(0.5, 2), random.point(3)};
                SceneData data;
                for (const NodeId id : objects) {
                    addObject(data, "", index.scene().geometry(id).data(),
                              (moving.contains(id) ? change : Affine()) * index.scene().world(id));
                }
                NodeSet movedThere;
                for (const NodeId id : moving) {
                    movedThere.insert(static_cast<NodeId>(std::ranges::find(objects, id) - objects.begin()));
                }
                const SceneIndex after{Scene(data)};
                NodeSet expected;
                for (const NodeId id :
                     objectsClashing(after, movedThere, after.scene().nodes() - movedThere, progress)) {
                    expected.insert(objects[id]);
                }
                QCOMPARE(drag.struck([&](NodeId) { return change; }, progress), expected);
                hits += expected.size();
            }
        }
        QVERIFY(hits > 20);
    }

    void stopsWhenCancelled() {
        Random random(1);
        const SceneIndex index{Scene(randomScene(random, 30))};
        const NodeSet& all = index.scene().objects();
        Progress progress;
        progress.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, std::ignore = findClashes(index, all, all, 0.001, progress));
        QVERIFY_THROWS_EXCEPTION(Cancelled, std::ignore = objectsWithin(index, Vec3(0.0), 99, all, progress));
    }
};

QTEST_GUILESS_MAIN(RelationsTest)
#include "relations_test.moc"
