#include "core/base/parallel.h"
#include "core/base/units.h"
#include "core/io/import/load.h"
#include "core/spatial/clash/relations.h"
#include "tests/bench/peers.h"
#include "tests/bench/plant.h"
#include "tests/bench/report.h"
#include "tests/bench/rows.h"
#include "tests/core/spatial/oracle.h"

#include <QFileInfo>

namespace lariat::bench {
namespace {

/// The time of `work`, on all cores and on one.
struct Times {
    Times(int runs, const std::function<void()>& work) : all(bestOf(runs, work)) {
        parallelEach(2, [&](std::size_t item) { // what is called from here stays on its own thread
            if (item == 0) {
                one = bestOf(runs, work);
            }
        });
    }

    double all;
    double one = 0;
};

/// Where the two differ, as they do when one object lies in another, the tests' brute force decides.
void checkGaps(const Scene& scene, const std::vector<ObjectPair>& pairs, PairGaps theirs, double distance) {
    constexpr double doubt = 1e-5;
    const auto figureOf = [&](NodeId id) { return test::Figure(scene, id, scene.geometry(id).volume().has_value()); };
    for (const ObjectPair& pair : pairs) {
        const auto their = theirs.extract({pair.a, pair.b});
        if (!their || std::abs(their.mapped() - pair.gap) > doubt) {
            const test::Figure a = figureOf(pair.a);
            const test::Figure b = figureOf(pair.b);
            require(std::max(a.gapTo(pair.at), b.gapTo(pair.at)) < pair.gap / 2 + doubt, "a pair's place");
            require(pair.gap == 0 || std::abs(a.gapTo(b) - pair.gap) < doubt, "a gap");
        }
    }
    for (const auto& [ids, gap] : theirs) {
        require(figureOf(ids.first).gapTo(figureOf(ids.second)) > distance, "a missing pair");
    }
}

struct Goals {
    double meeting = 0;
    double near = 0;
    double clashing = 0;
};

/// Returns our times for the three searches.
std::array<double, 3> searchRows(const SceneIndex& index, double distance, const Goals& goals) {
    const Scene& scene = index.scene();
    const NodeSet& all = scene.objects();
    Progress progress;
    std::vector<ObjectPair> pairs;
    const auto rows = [&](const std::string& work, const Times& times, const std::string& peer,
                          std::optional<double> peerMs, double goal) {
        row(work + " (" + formatCount(pairs.size()).toStdString() + ")", times.all, peer, peerMs, goal);
        row("The same on one thread", times.one, peer, peerMs);
        return times.all;
    };
    const auto within = [&](const std::string& work, double gap, double goal, std::optional<double>& peerMs) {
        const Times times(3, [&] { pairs = pairsWithin(index, all, all, gap, progress); });
        double ms = 0;
        if (const std::optional<PairGaps> theirs = fclPairs(scene, gap, ms)) {
            checkGaps(scene, pairs, *theirs, gap);
            peerMs = ms;
        }
        return rows(work, times, "FCL", peerMs, goal);
    };
    std::optional<double> peerMeeting;
    std::optional<double> peerNear;
    const double meeting = within("All pairs that meet", 0, goals.meeting, peerMeeting);
    const std::vector<ObjectPair> met = pairs;
    const double near = within("All pairs within " + formatLength(distance).toStdString() + ", with their gaps",
                               distance, goals.near, peerNear);

    const Times times(3, [&] { pairs = findClashes(index, all, all, defaultClashDepth, progress); });
    const auto ids = [](const ObjectPair& pair) { return std::pair(pair.a, pair.b); };
    require(std::ranges::includes(met, pairs, {}, ids, ids), "clashes of objects that do not meet");
    const double clashing = rows("All clashes", times, "FCL, pairs that meet", peerMeeting, goals.clashing);
    const double depths = bestOf(3, [&] {
        parallelEach(pairs.size(), [&](std::size_t i) {
            require(depthOfClash(scene, pairs[i].a, pairs[i].b, defaultClashDepth, progress) > 0, "a depth");
        });
    });
    row("Their depths", depths, "finding them", clashing, 1);

    const std::vector<NodeId> objects = all.toVector();
    std::vector<double> neighbours;
    std::vector<double> drags;
    for (std::size_t i = 0; i < 200; ++i) {
        const NodeSet one{objects[i * objects.size() / 200]};
        neighbours.push_back(bestOf(1, [&] { std::ignore = neighboursOf(index, one, distance, all, progress); }));
        const MovingClashes drag(index, one, all);
        drags.push_back(bestOf(1, [&] {
            std::ignore = drag.struck([](NodeId) { return Affine::translate({0.2, 0.1, 0.05}); }, progress);
        }));
    }
    row("One object's neighbours within that distance: median of 200", median(neighbours));
    row("The slowest of those", std::ranges::max(neighbours));
    row("What one dragged object strikes: median of 200", median(drags));
    return {meeting, near, clashing};
}

} // namespace

void pairRows() {
    heading("Gaps and clashes, 100,000 objects");
    const std::array smaller = searchRows(SceneIndex(Scene(makePlant({}))), 0.5, {1.0 / 3, 0.1, 1});

    heading("Gaps and clashes, a million objects");
    const SceneIndex index{Scene(makePlant({1'000'000}))};
    const NodeSet& all = index.scene().objects();
    Progress progress;
    const auto grown = [&](const std::string& work, double before, const auto& find, double length) {
        const double ms = bestOf(2, [&] { require(!find(index, all, all, length, progress).empty(), work); });
        row(work, ms, "a tenth of the objects", before, 13);
    };
    grown("All pairs that meet", smaller[0], pairsWithin, 0);
    grown("All pairs within 500 mm", smaller[1], pairsWithin, 0.5);
    grown("All clashes", smaller[2], findClashes, defaultClashDepth);

    if (const QString path = qEnvironmentVariable("LARIAT_BUILDING"); !path.isEmpty()) {
        const SceneIndex building{Scene(load(path, {}, progress).scene)};
        require(!building.scene().objects().empty(), "an empty building");
        heading("Gaps and clashes in " + QFileInfo(path).fileName().toStdString() + ", " +
                formatObjects(building.scene().objects().size()).toStdString());
        searchRows(building, 0.05, {});
    }
}

} // namespace lariat::bench
