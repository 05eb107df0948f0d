#include "core/review/runs.h"

#include "core/base/guid.h"
#include "core/base/parallel.h"
#include "core/base/units.h"
#include "core/query/evaluate.h"
#include "core/scene/hierarchy.h"
#include "core/scene/ifc_elements.h"
#include "core/scene/models.h"

#include <QElapsedTimer>

#include <set>

namespace lariat {
namespace {

/// In seconds. A reload after that is of the next week's files.
constexpr qint64 longestRound = qint64{4} * 24 * 60 * 60;

std::uint64_t keyOfPair(NodeId a, NodeId b) {
    return std::uint64_t{std::min(a, b)} << 32 | std::max(a, b);
}

bool shareAnAssembly(const Scene& scene, NodeId a, NodeId b) {
    const NodeId group = commonParent(scene, std::array{a, b});
    return group != none && scene.parent(group) != none && scene.origin(a).model == scene.origin(b).model &&
           !isPlace(scene, group);
}

bool shareASystem(const Scene& scene, NodeId a, NodeId b) {
    const std::vector<std::string> systems = systemsOf(scene, a);
    return !systems.empty() && std::ranges::find_first_of(systems, systemsOf(scene, b)) != systems.end();
}

/// Builds a run, with each element once and each clash under an id of its own.
class RunBuilder {
public:
    RunBuilder(ClashElements& elements, const ClashRun& earlier) : elements_(elements), earlier_(earlier) {
        for (const Clash& clash : earlier.clashes) {
            ids_.insert(clash.id);
        }
    }

    std::uint32_t placeOfObject(NodeId object) {
        const auto [entry, isNew] = objects_.try_emplace(object, run.elements.size());
        if (isNew) {
            run.elements.append(elements_.describe(object));
        }
        return entry->second;
    }

    /// For an element of the earlier run that is not in the scene.
    std::uint32_t placeOfLost(std::uint32_t element) {
        const auto [entry, isNew] = lost_.try_emplace(element, run.elements.size());
        if (isNew) {
            run.elements.append(earlier_.elements[element]);
        }
        return entry->second;
    }

    /// It follows from what its elements are known by, so it is the same next week.
    QUuid idFor(const Clash& clash) {
        const auto keyOf = [](const ClashElement& element) {
            return element.address.isEmpty() ? element.guid : element.model + element.address;
        };
        const std::array keys{keyOf(run.element(clash, 0)), keyOf(run.element(clash, 1))};
        QString seed = "clash\n" + std::ranges::min(keys) + '\n' + std::ranges::max(keys);
        for (;; seed += '\n') {
            if (const QUuid id = QUuid::fromString(uuidFrom(seed.toStdString())); ids_.insert(id).second) {
                return id;
            }
        }
    }

    ClashRun run;

private:
    ClashElements& elements_;
    const ClashRun& earlier_;
    std::unordered_map<NodeId, std::uint32_t> objects_;
    std::unordered_map<std::uint32_t, std::uint32_t> lost_;
    std::set<QUuid> ids_;
};

/// What is to be kept of `before`, now that its objects have been found to clash again.
Clash foundAgain(Clash before, const ObjectPair& pair, ClashRound round, Stances& stances) {
    before.isNew = before.outcome == Clash::Gone || (before.isNew && round == ClashRound::Same);
    if (const auto& approval = before.notes().approval) {
        const std::array<Stance, 2> now = stances.of(pair.a, pair.b);
        const bool holds = before.outcome != Clash::Gone && approvalHolds(*approval, now);
        if (!holds || approval->front().bounds.empty() || approval->back().bounds.empty()) {
            ClashNotes notes = before.notes();
            notes.approval = holds ? std::optional(now) : std::nullopt;
            before.noted = std::make_shared<const ClashNotes>(std::move(notes));
        }
    }
    before.outcome = Clash::Found;
    return before;
}

} // namespace

/// What one test looks at.
struct ClashSearcher::Sides {
    ClashRules rules;
    std::array<NodeSet, 2> objects;
    std::array<std::set<std::string_view>, 2> models{};

    [[nodiscard]] bool ignores(const Scene& scene, NodeId a, NodeId b) const {
        return (rules.ignoresAssembly && shareAnAssembly(scene, a, b)) ||
               (rules.ignoresSystem && shareASystem(scene, a, b));
    }

    /// Of an object that has been deleted, only its model can be asked about.
    [[nodiscard]] bool holds(std::size_t side, const ClashElements::Whereabouts& element) const {
        return element.object != none ? objects.at(side).contains(element.object)
                                      : !element.model.empty() && models.at(side).contains(element.model);
    }
};

struct ClashSearcher::Finding {
    ObjectPair pair;
    const ClashLimit* limit;
    double depth = 0;
};

/// Places come hidden, so one that is asked for counts unless its group is hidden too.
NodeSet ClashSearcher::sideOf(const QString& text) {
    const Scene& scene = index_.scene();
    const Query query = Query::parseOrAll(text);
    NodeSet among = withoutPlaces(scene, scene.objects() & scene.shown());
    for (const NodeId place : placesAskedFor(query.root(), scene, progress_)) {
        if (scene.parent(place) == none || scene.shown().contains(scene.parent(place))) {
            among.insert(place);
        }
    }
    NodeSet objects = evaluateAmong(among, query, index_, selection_, progress_);
    if (const QString misses = describeMisses(query, objects, index_, selection_, progress_);
        !misses.isEmpty() && !warnings.contains(misses)) {
        warnings << misses;
    }
    return objects;
}

void ClashSearcher::warnOfHidden(const ClashRules& rules) {
    const Scene& scene = index_.scene();
    const NodeSet hidden = withoutPlaces(scene, hiddenByUser(scene));
    if (hidden.empty()) {
        return;
    }
    const auto among = [&](const QString& text) {
        return evaluateAmong(hidden, Query::parseOrAll(text), index_, selection_, progress_);
    };
    NodeSet missed = among(rules.between) | (rules.against.isEmpty() ? NodeSet() : among(rules.against));
    missed -= rules.ignored.isEmpty() ? NodeSet() : among(rules.ignored);
    if (const QString text = Text::tr("Not tested, since hidden: %1.").arg(formatObjects(missed.size()));
        !missed.empty() && !warnings.contains(text)) {
        warnings << text;
    }
}

ClashSearcher::Sides ClashSearcher::sidesOf(const ClashRules& rules) {
    warnOfHidden(rules);
    const NodeSet first = sideOf(rules.between);
    Sides sides{rules, {first, rules.against.isEmpty() ? first : sideOf(rules.against)}};
    const NodeSet ignored = rules.ignored.isEmpty() ? NodeSet() : sideOf(rules.ignored);
    for (std::size_t side = 0; side < 2; ++side) {
        for (const NodeId id : sides.objects.at(side) -= ignored) {
            sides.models.at(side).insert(elements_.modelOf(id));
        }
    }
    return sides;
}

std::vector<ClashSearcher::Finding> ClashSearcher::find(std::span<const Sides> tests) {
    const Scene& scene = index_.scene();
    QElapsedTimer timer;
    timer.start();
    std::vector<Finding> findings;
    std::unordered_set<std::uint64_t> known;
    for (const Sides& test : tests) {
        const auto& [first, second] = test.objects;
        const ClashLimit& limit = test.rules.limit;
        for (const ObjectPair& pair : limit.gap ? pairsWithin(index_, first, second, *limit.gap, progress_)
                                                : findClashes(index_, first, second, limit.depth, progress_)) {
            if (!test.ignores(scene, pair.a, pair.b) &&
                (tests.size() == 1 || known.insert(keyOfPair(pair.a, pair.b)).second)) {
                findings.push_back({pair, &limit});
            }
        }
    }
    parallelFor(findings.size(), 8, [&](std::size_t begin, std::size_t end) {
        progress_.report(begin, findings.size());
        for (auto& [pair, limit, depth] : std::span(findings).subspan(begin, end - begin)) {
            if (!limit->gap || (pair.gap == 0 && clashes(scene, pair.a, pair.b, {}, progress_))) {
                depth = depthOfClash(scene, pair.a, pair.b, limit->depth, progress_);
            }
        }
    });
    std::ranges::sort(findings, {}, [](const Finding& each) { return std::pair(each.pair.a, each.pair.b); });
    milliseconds += static_cast<double>(timer.nsecsElapsed()) / 1e6;
    return findings;
}

/// For one that the search has not found. It must have been covered, and be no pair by its own limit either.
bool ClashSearcher::isResolved(const Clash& clash, const std::array<ClashElements::Whereabouts, 2>& now,
                               std::span<const Sides> tests) const {
    const Scene& scene = index_.scene();
    const NodeId a = now[0].object;
    const NodeId b = now[1].object;
    const bool bothThere = a != none && b != none;
    const auto covers = [&](const Sides& test) {
        return ((test.holds(0, now[0]) && test.holds(1, now[1])) || (test.holds(0, now[1]) && test.holds(1, now[0]))) &&
               !(bothThere && test.ignores(scene, a, b));
    };
    if (std::ranges::none_of(tests, covers)) {
        return false;
    }
    return !bothThere || (clash.limit.gap ? gapBetween(scene, a, b).length > *clash.limit.gap
                                          : !clashes(scene, a, b, clash.limit.depth, progress_));
}

ClashRun ClashSearcher::run(std::span<const ClashRules> rules, const ClashRun& earlier, ClashRound round) {
    std::vector<Sides> tests;
    std::ranges::transform(rules, std::back_inserter(tests), [&](const ClashRules& each) { return sidesOf(each); });
    const std::vector<Finding> findings = find(tests);

    const std::vector<ClashElements::Whereabouts> located = elements_.locate(earlier);
    const auto whereaboutsOf = [&](const Clash& clash) {
        return std::array{located[clash.elements[0]], located[clash.elements[1]]};
    };
    std::unordered_map<std::uint64_t, const Clash*> byPair;
    for (const Clash& clash : earlier.clashes) {
        const auto [a, b] = whereaboutsOf(clash);
        byPair.try_emplace(keyOfPair(a.object, b.object), &clash);
    }

    RunBuilder builder(elements_, earlier);
    Stances stances(index_.scene());
    const qint64 now = QDateTime::currentSecsSinceEpoch();
    std::unordered_set<std::uint64_t> again;
    for (const auto& [pair, limit, depth] : findings) {
        progress_.report(builder.run.clashes.size(), findings.size());
        const auto before = byPair.find(keyOfPair(pair.a, pair.b));
        Clash clash =
            before != byPair.end() ? foundAgain(*before->second, pair, round, stances) : Clash{.firstSeen = now};
        clash.elements = {builder.placeOfObject(pair.a), builder.placeOfObject(pair.b)};
        clash.at = pair.at;
        clash.depth = depth;
        clash.gap = pair.gap;
        clash.limit = *limit;
        if (before == byPair.end()) {
            clash.id = builder.idFor(clash);
        } else {
            again.insert(before->first);
        }
        builder.run.clashes.push_back(std::move(clash));
    }

    for (Clash clash : earlier.clashes) {
        const auto whereabouts = whereaboutsOf(clash);
        const bool isForgotten =
            clash.outcome == Clash::Gone && round != ClashRound::Same && clash.notes().comments.empty();
        if (isForgotten || again.contains(keyOfPair(whereabouts[0].object, whereabouts[1].object))) {
            continue;
        }
        if (clash.outcome != Clash::Gone) {
            clash.outcome = isResolved(clash, whereabouts, tests) ? Clash::Gone : Clash::NotLookedFor;
        }
        clash.isNew = clash.isNew && round == ClashRound::Same;
        std::ranges::transform(whereabouts, clash.elements, clash.elements.begin(), [&](const auto& is, auto was) {
            return is.object != none ? builder.placeOfObject(is.object) : builder.placeOfLost(was);
        });
        builder.run.clashes.push_back(std::move(clash));
    }
    builder.run.stamp = index_.scene().stamp();
    return std::move(builder.run);
}

ClashTest ClashSearcher::run(ClashTest test, ClashRound round, QStringList reloaded) {
    if (round == ClashRound::Same && test.run->stamp == index_.scene().stamp()) {
        return test;
    }
    const QStringList& earlier = test.run->reloaded;
    const qint64 now = QDateTime::currentSecsSinceEpoch();
    const bool isRecent = reloaded.empty() || test.run->begun > now - longestRound;
    const bool goesOn = !earlier.empty() && isRecent && std::ranges::find_first_of(reloaded, earlier) == reloaded.end();
    if (goesOn && round != ClashRound::Next) {
        reloaded += earlier;
    }
    round = goesOn ? ClashRound::Same : round;
    ClashRun next;
    try {
        next = run({&test.rules, 1}, *test.run, round);
    } catch (const QueryError& mistake) {
        warnings << Text::tr("The clash test “%1” could not be run. %2")
                        .arg(QString::fromStdString(test.name), mistake.reason());
        next = run({}, *test.run, round);
    }
    next.reloaded = std::move(reloaded);
    next.begun = goesOn ? test.run->begun : now;
    test.run = std::make_shared<const ClashRun>(std::move(next));
    return test;
}

} // namespace lariat
