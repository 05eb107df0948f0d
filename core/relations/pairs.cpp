#include "core/base/error.h"
#include "core/base/units.h"
#include "core/relations/box_search.h"
#include "core/relations/gather.h"
#include "core/relations/verdicts.h"

namespace lariat {
namespace {

/// The pairs whose boxes are within `reach`, and for which `judge(a, b)` gives a gap.
template <class Judge>
std::vector<ObjectPair> judgePairs(const SceneIndex& index, const NodeSet& first, const NodeSet& second, double reach,
                                   Progress& progress, const Judge& judge) {
    using namespace relations;
    const Scene& scene = index.scene();
    const bool swapped = second.size() < first.size(); // the smaller set does the asking
    const NodeSet askers = indexedObjects(index, swapped ? second : first);
    const NodeSet& asked = swapped ? first : second;
    std::atomic<std::size_t> count = 0;
    std::vector<ObjectPair> pairs =
        gather<ObjectPair>(askers.toVector(), progress, [&](NodeId id, std::vector<ObjectPair>& results) {
            const bool isAskedToo = asked.contains(id);
            anyObjectNear(index, scene.looseBounds(id), reach, [&](NodeId other) {
                const bool eitherWay = isAskedToo && askers.contains(other);
                if (!asked.contains(other) || (eitherWay && other <= id)) {
                    return false;
                }
                const auto [a, b] = swapped && !eitherWay ? std::pair(other, id) : std::pair(id, other);
                if (const std::optional<Gap> gap = judge(placed(scene, a), placed(scene, b))) {
                    if (++count > mostPairs) {
                        throw Error(Text::tr("There are more than %1 pairs. Ask about fewer objects, or a smaller gap.")
                                        .arg(formatCount(mostPairs)));
                    }
                    results.push_back({a, b, gap->length, (gap->from + gap->to) / 2.0});
                }
                return false;
            });
        });
    std::ranges::sort(pairs, {}, [](const ObjectPair& pair) { return std::pair(pair.a, pair.b); });
    return pairs;
}

} // namespace

std::vector<ObjectPair> findClashes(const SceneIndex& index, const NodeSet& first, const NodeSet& second, double depth,
                                    Progress& progress) {
    const relations::Solids solids;
    const relations::Verdicts verdicts(solids, progress);
    return judgePairs(index, first, second, 0, progress, [&](const relations::Placed& a, const relations::Placed& b) {
        const std::optional<Vec3> place = verdicts.clash(a, b, depth);
        return place ? std::optional(Gap{0, *place, *place}) : std::nullopt;
    });
}

std::vector<ObjectPair> pairsWithin(const SceneIndex& index, const NodeSet& first, const NodeSet& second,
                                    double distance, Progress& progress) {
    const relations::Solids solids;
    const relations::Verdicts verdicts(solids, progress);
    return judgePairs(index, first, second, distance + relations::finestGap, progress,
                      [&](const auto& a, const auto& b) { return verdicts.gap(a, b, distance); });
}

double asReported(double metres) {
    return std::round(metres * 1e6) / 1e6 + 0.0; // adding zero turns a negative zero into a plain one
}

std::string pairsAsCsv(const Scene& scene, std::span<const ObjectPair> pairs, Csv::Style style) {
    Csv csv(style);
    for (const char* heading : {"a id", "a name", "b id", "b name", "gap", "x", "y", "z"}) {
        csv.text(heading);
    }
    csv.endRow();
    for (const ObjectPair& pair : pairs) {
        csv.number(pair.a).text(scene.name(pair.a)).number(pair.b).text(scene.name(pair.b));
        for (const double length : {pair.gap, pair.at.x, pair.at.y, pair.at.z}) {
            csv.number(asReported(length));
        }
        csv.endRow();
    }
    return csv.take();
}

} // namespace lariat
