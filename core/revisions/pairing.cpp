#include "core/revisions/pairing.h"

#include "core/base/parallel.h"
#include "core/revisions/shape_judge.h"

namespace lariat {
namespace {

using NodeList = std::vector<NodeId>;
using NodeSpan = std::span<const NodeId>;

/// Calls `visit(olds, news)` for each mark, other than 0, that some nodes of both sides have.
template <class Visit>
void forEachSharedMark(Digest Marks::* mark, const MarkedNodes& before, NodeSpan olds, const MarkedNodes& after,
                       NodeSpan news, const Visit& visit) {
    if (olds.empty() || news.empty()) {
        return;
    }
    std::array<std::vector<std::pair<Digest, NodeId>>, 2> sorted;
    parallelEach(2, [&](std::size_t side) {
        const MarkedNodes& nodes = side == 0 ? before : after;
        for (const NodeId id : side == 0 ? olds : news) {
            if (nodes.marks[id].*mark != 0) {
                sorted[side].emplace_back(nodes.marks[id].*mark, id);
            }
        }
        std::ranges::sort(sorted[side]);
    });
    std::array<std::size_t, 2> next{};
    std::array<NodeList, 2> runs;
    while (next[0] < sorted[0].size() && next[1] < sorted[1].size()) {
        const Digest digest = std::min(sorted[0][next[0]].first, sorted[1][next[1]].first);
        for (std::size_t side = 0; side < 2; ++side) {
            runs[side].clear();
            for (; next[side] < sorted[side].size() && sorted[side][next[side]].first == digest; ++next[side]) {
                runs[side].push_back(sorted[side][next[side]].second);
            }
        }
        if (!runs[0].empty() && !runs[1].empty()) {
            visit(runs[0], runs[1]);
        }
    }
}

NodeList withGuid(bool wanted, const MarkedNodes& nodes, NodeList ids) {
    std::erase_if(ids, [&](NodeId id) { return (nodes.marks[id].guid != 0) != wanted; });
    return ids;
}

/// The one move that takes most of `from` onto `to`, as when a row of bolts has moved together. Otherwise none.
Vec3 commonShift(std::vector<Vec3> from, std::vector<Vec3> to, double tolerance) {
    if (from.size() != to.size()) {
        return Vec3(0.0);
    }
    std::ranges::sort(from, {}, alongSkew);
    std::ranges::sort(to, {}, alongSkew);
    const Vec3 shift = to[to.size() / 2] - from[from.size() / 2];
    std::size_t agreeing = 0;
    for (std::size_t i = 0; i < from.size(); ++i) {
        agreeing += glm::distance(from[i] + shift, to[i]) <= tolerance ? 1 : 0;
    }
    return 2 * agreeing > from.size() ? shift : Vec3(0.0);
}

class Pairer {
public:
    Pairer(const Survey& before, const Survey& after, Progress& progress)
        : before_(before), after_(after), progress_(progress), successors_(before.scene.idLimit(), none),
          judge_(progress) {}

    std::vector<NodeId> run(Regrouped regrouped) && {
        const auto amongEquals = [this](NodeSpan olds, NodeSpan news) { pairAmongEquals(olds, news); };
        const auto ifCoinciding = [this](NodeSpan olds, NodeSpan news) { pairCoinciding(olds, news); };
        const auto olds = [this] { return freeOld(before_.objects); };
        const auto news = [this] { return freeNew(after_.objects); };
        by(&Marks::guid, before_.objects, after_.objects, amongEquals);
        by(&Marks::path, withGuid(false, before_, olds()), news(), amongEquals);
        by(&Marks::path, withGuid(true, before_, olds()), withGuid(false, after_, news()), amongEquals);
        by(&Marks::path, withGuid(true, before_, olds()), withGuid(true, after_, news()), ifCoinciding);
        if (taken_.empty()) {
            by(&Marks::name, olds(), news(), amongEquals);
        }
        if (regrouped == Regrouped::AreTheSame) {
            by(&Marks::name, olds(), news(), ifCoinciding);
            pairCoinciding(olds(), news());
            pairByRareName();
        }
        pairGroups();
        return std::move(successors_);
    }

private:
    struct Candidate {
        NodeId id;
        Figure figure;
    };
    using Candidates = std::vector<Candidate>;

    template <class Visit>
    void by(Digest Marks::* mark, NodeSpan olds, NodeSpan news, const Visit& visit) {
        forEachSharedMark(mark, before_, olds, after_, news, visit);
    }

    void pair(NodeId old, NodeId next) {
        successors_[old] = next;
        taken_.insert(next);
    }

    [[nodiscard]] NodeList freeOld(NodeSpan ids) const {
        NodeList free;
        std::ranges::copy_if(ids, std::back_inserter(free), [this](NodeId id) { return successors_[id] == none; });
        return free;
    }
    [[nodiscard]] NodeList freeNew(NodeSpan ids) const {
        NodeList free;
        std::ranges::copy_if(ids, std::back_inserter(free), [this](NodeId id) { return !taken_.contains(id); });
        return free;
    }

    static Candidates candidates(const Survey& side, NodeSpan ids) {
        Candidates all;
        all.reserve(ids.size());
        for (const NodeId id : ids) {
            all.push_back({id, side.figure(id)});
        }
        return all;
    }

    void pairAmongEquals(NodeSpan olds, NodeSpan news) {
        if (olds.size() == 1 && news.size() == 1) {
            pair(olds.front(), news.front());
            return;
        }
        pairCoinciding(olds, news);
        pairSameShapes(candidates(before_, freeOld(olds)), candidates(after_, freeNew(news)));
        pairByDistance(candidates(before_, freeOld(olds)), candidates(after_, freeNew(news)), false);
    }

    void pairCoinciding(NodeSpan olds, NodeSpan news) {
        progress_.report(progress_.fraction());
        sweep(olds, news, true); // first, or copies in one place might swap their properties
        sweep(freeOld(olds), freeNew(news), false);
    }

    /// In this order, objects that coincide lie close together.
    struct Rank {
        Digest label;
        double place;
        NodeId id;

        auto operator<=>(const Rank&) const = default;
    };

    static std::vector<Rank> ranked(const Survey& side, NodeSpan ids, bool byLabel) {
        std::vector<Rank> ranks;
        ranks.reserve(ids.size());
        for (const NodeId id : ids) {
            const Figure figure = side.figure(id);
            const Marks& marks = side.marks[id];
            const Digest label = marks.name + marks.properties + side.materials[side.scene.meshId(id)].kinds;
            ranks.push_back({byLabel ? label : 0, alongSkew(figure.centre) + alongSkew(figure.reach) / 2, id});
        }
        std::ranges::sort(ranks);
        return ranks;
    }

    void sweep(NodeSpan olds, NodeSpan news, bool byLabel) {
        constexpr std::size_t mostTries = 64; // what this misses is still paired by distance
        if (olds.empty() || news.empty()) {
            return;
        }
        std::array<std::vector<Rank>, 2> ranks;
        parallelFor(2, olds.size() < 1000 ? 2 : 1, [&](std::size_t begin, std::size_t end) {
            for (std::size_t side = begin; side < end; ++side) {
                ranks[side] = side == 0 ? ranked(before_, olds, byLabel) : ranked(after_, news, byLabel);
            }
        });
        std::span<const Rank> rest = ranks[1];
        for (const Rank& old : ranks[0]) {
            const Figure figure = before_.figure(old.id);
            const double window = 2 * figure.tolerance;
            while (!rest.empty() &&
                   (taken_.contains(rest.front().id) || rest.front() < Rank{old.label, old.place - window, 0})) {
                rest = rest.subspan(1);
            }
            for (const Rank& next : rest.first(std::min(rest.size(), mostTries))) {
                if (next > Rank{old.label, old.place + window, none}) {
                    break;
                }
                if (!taken_.contains(next.id) && figure.mayCoincideWith(after_.figure(next.id))) {
                    pair(old.id, next.id);
                    break;
                }
            }
        }
    }

    void pairSameShapes(Candidates olds, Candidates news) {
        const auto size = [](const Candidate& each) {
            return std::pair(each.figure.geometry->primitiveCount(), each.figure.spread);
        };
        std::ranges::stable_sort(olds, {}, size);
        std::ranges::stable_sort(news, {}, size);
        // Both are cut into runs together, wherever one object does not resemble the next.
        auto old = olds.begin();
        auto next = news.begin();
        while (old != olds.end() && next != news.end()) {
            const auto [firstOld, firstNew] = std::pair(old, next);
            for (const Figure* last = nullptr; old != olds.end() || next != news.end();) {
                auto& smaller = next == news.end() || (old != olds.end() && size(*old) < size(*next)) ? old : next;
                if (last != nullptr && !last->resembles(smaller->figure)) {
                    break;
                }
                last = &smaller++->figure;
            }
            pairByDistance({firstOld, old}, {firstNew, next}, true);
        }
    }

    bool areOneShape(const Candidate& old, const Candidate& next) {
        return old.figure.resembles(next.figure) &&
               judge_.judge({old.figure, before_.scene.world(old.id)}, {next.figure, after_.scene.world(next.id)})
                       .finding != ShapeJudge::Reshaped;
    }

    /// Those of other shapes must stand in each other's place.
    void pairByDistance(std::span<const Candidate> olds, std::span<const Candidate> news, bool sameShape) {
        if (olds.empty() || news.empty()) {
            return;
        }
        const auto centres = [](std::span<const Candidate> side) {
            std::vector<Vec3> points(side.size());
            std::ranges::transform(side, points.begin(), [](const Candidate& each) { return each.figure.centre; });
            return points;
        };
        std::vector<Vec3> from = centres(olds);
        const std::vector<Vec3> to = centres(news);
        const Vec3 shift = sameShape ? commonShift(from, to, 2 * olds.front().figure.tolerance) : Vec3(0.0);
        for (Vec3& point : from) {
            point += shift;
        }
        const auto offer = [&](std::size_t i, std::size_t j) {
            const Figure& a = olds[i].figure;
            const Figure& b = news[j].figure;
            const bool taken = sameShape ? areOneShape(olds[i], news[j])
                                         : glm::distance(a.centre, b.centre) <= std::max(a.spread, b.spread);
            if (taken) {
                pair(olds[i].id, news[j].id);
            }
            return taken;
        };
        pairNearest(from, to, offer, progress_);
    }

    /// By a name that only one object of each side has at all.
    void pairByRareName() {
        by(&Marks::name, withGuid(false, before_, before_.objects), withGuid(false, after_, after_.objects),
           [this](NodeSpan olds, NodeSpan news) {
               if (olds.size() == 1 && news.size() == 1 && successors_[olds[0]] == none && !taken_.contains(news[0])) {
                   pair(olds[0], news[0]);
               }
           });
    }

    void pairGroups() {
        const auto ifAlone = [this](NodeSpan olds, NodeSpan news) {
            if (olds.size() == 1 && news.size() == 1) {
                pair(olds.front(), news.front());
            }
        };
        by(&Marks::guid, before_.groups, after_.groups, ifAlone);
        by(&Marks::path, freeOld(before_.groups), freeNew(after_.groups), ifAlone);
        for (const NodeId object : before_.objects) {
            NodeId old = object;
            for (NodeId next = successors_[old]; next != none; next = successors_[old]) {
                old = before_.scene.parent(old);
                next = after_.scene.parent(next);
                if (old == none || next == none || successors_[old] != none || taken_.contains(next) ||
                    before_.marks[old].name != after_.marks[next].name) {
                    break;
                }
                pair(old, next);
            }
        }
    }

    const Survey& before_;
    const Survey& after_;
    Progress& progress_;
    std::vector<NodeId> successors_;
    NodeSet taken_;
    ShapeJudge judge_;
};

} // namespace

std::vector<NodeId> pairNodes(const Survey& before, const Survey& after, Regrouped regrouped, Progress& progress) {
    return Pairer(before, after, progress).run(regrouped);
}

std::vector<std::pair<NodeId, NodeId>> pairUnmistakable(const MarkedNodes& before, const MarkedNodes& after) {
    std::vector<std::pair<NodeId, NodeId>> pairs;
    const auto ifAlone = [&](NodeSpan olds, NodeSpan news) {
        if (olds.size() == 1 && news.size() == 1) {
            pairs.emplace_back(olds.front(), news.front());
        }
    };
    forEachSharedMark(&Marks::guid, before, before.objects, after, after.objects, ifAlone);
    forEachSharedMark(&Marks::path, before, withGuid(false, before, before.objects), after, after.objects, ifAlone);
    return pairs;
}

} // namespace lariat
