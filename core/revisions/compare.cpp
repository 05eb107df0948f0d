#include "core/revisions/compare.h"

#include "core/base/buckets.h"
#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/units.h"
#include "core/base/utf8.h"
#include "core/query/values.h"
#include "core/revisions/pairing.h"
#include "core/revisions/shape_judge.h"
#include "core/scene/hierarchy.h"
#include "core/scene/ifc_elements.h"

namespace lariat {
namespace {

bool areSameValue(const Property& old, const Property& next) {
    const std::string_view a = old.value;
    const std::string_view b = next.value;
    if (old.type == Property::Text && next.type == Property::Text) {
        return a == b;
    }
    // Whole numbers may be serial numbers, in which every digit counts.
    const bool fractional = a.find('.') != std::string_view::npos || b.find('.') != std::string_view::npos;
    const std::optional<double> x = numberIn(a);
    const std::optional<double> y = numberIn(b);
    return a == b || (fractional && x && y && std::abs(*x - *y) <= 1e-9 * std::abs(*x));
}

bool haveOtherProperties(const Survey& before, NodeId old, const Survey& after, NodeId next) {
    const auto isNoGuid = [](const PropertyChange& change) { return !isGuidKey(change.key); };
    return before.marks[old].properties != after.marks[next].properties &&
           std::ranges::any_of(propertyChanges(before.scene.properties(old), after.scene.properties(next)), isNoGuid);
}

/// All but its shape and place.
Difference differenceInFacts(const Survey& before, NodeId old, const Survey& after, NodeId next) {
    const Marks& a = before.marks[old];
    const Marks& b = after.marks[next];
    const MaterialMarks& was = before.materials[before.scene.meshId(old)];
    const MaterialMarks& is = after.materials[after.scene.meshId(next)];
    const bool sameCount = before.scene.geometry(old).primitiveCount() == after.scene.geometry(next).primitiveCount();
    return {.before = old,
            .after = next,
            .renamed = a.name != b.name,
            .otherProperties = a.guid != b.guid || haveOtherProperties(before, old, after, next),
            .otherMaterial = was.kinds != is.kinds || (sameCount && was.shares != is.shares)};
}

/// By old id. A group that was made anew under its old name is the same group, and so are the two tops.
NodeSet regroupedNodes(const Survey& before, const Survey& after, std::span<const NodeId> successors) {
    NodeSet regrouped;
    const auto isRegrouped = [&](NodeId id) {
        const NodeId from = before.scene.parent(id);
        const NodeId to = after.scene.parent(successors[id]);
        if (from == none || to == none || before.marks[id].guid == 0) {
            return false;
        }
        const bool isSamePath = before.marks[from].path == after.marks[to].path;
        return successors[from] == to ? regrouped.contains(from) : successors[from] != none || !isSamePath;
    };
    for (const std::vector<NodeId>* nodes : {&before.groups, &before.objects}) {
        for (const NodeId id : *nodes) {
            if (successors[id] != none && isRegrouped(id)) {
                regrouped.insert(id);
            }
        }
    }
    return regrouped;
}

/// By old id, `Difference::wholeBefore`. An element that has parts may have no body, and is then only a group.
std::unordered_map<NodeId, NodeId> changedWholes(const Survey& before, const Survey& after,
                                                 std::span<const NodeId> successors) {
    std::unordered_map<NodeId, NodeId> wholes;
    NodeSet changed;
    for (const NodeId group : before.groups) {
        if (successors[group] != none && before.marks[group].guid != 0 && before.scene.parent(group) != none &&
            haveOtherProperties(before, group, after, successors[group]) && !isPlace(before.scene, group)) {
            changed.insert(group);
        }
    }
    for (const NodeId top : topmost(before.scene, changed)) {
        for (const NodeId id : before.scene.subtree(top)) {
            wholes.emplace(id, changed.contains(id) ? id : NodeId{wholes.at(before.scene.parent(id))});
        }
    }
    return wholes;
}

struct Judged {
    std::optional<Fate> fate;
    Difference difference;
};

Judged judgePair(ShapeJudge& judge, const Survey& before, const Survey& after, Difference difference) {
    const NodeId old = difference.before;
    const NodeId next = difference.after;
    const ShapeJudge::Verdict verdict =
        judge.judge({before.figure(old), before.scene.world(old)}, {after.figure(next), after.scene.world(next)});
    difference.distance = verdict.distance;
    if (verdict.finding != ShapeJudge::Same) {
        return {verdict.finding == ShapeJudge::Moved ? Fate::Moved : Fate::Reshaped, difference};
    }
    const bool changed = difference.renamed || difference.otherProperties || difference.otherMaterial ||
                         difference.regrouped || difference.wholeBefore != none;
    return {changed ? std::optional(Fate::Changed) : std::nullopt, difference};
}

/// `objects`, with the instances of each mesh together, which is how the judge is quickest.
std::vector<NodeId> orderedByMesh(const Scene& scene, std::span<const NodeId> objects) {
    std::vector<MeshId> meshes(objects.size());
    std::ranges::transform(objects, meshes.begin(), [&](NodeId id) { return scene.meshId(id); });
    const Buckets byMesh(meshes, scene.data().meshes.size());
    std::vector<NodeId> ordered;
    ordered.reserve(objects.size());
    for (const MeshId mesh : scene.usedMeshes()) {
        for (const std::uint32_t place : byMesh[mesh]) {
            ordered.push_back(objects[place]);
        }
    }
    return ordered;
}

QString shortened(std::string_view text) {
    constexpr qsizetype longest = 60;
    const QString whole = toQString(text.substr(0, 8 * longest));
    return whole.size() > longest ? whole.left(longest - 1) + u'…' : whole;
}

/// The innermost groups around the two that differ in name, or else their parents.
std::pair<NodeId, NodeId> partingGroups(const Scene& before, NodeId old, const Scene& after, NodeId next) {
    for (NodeId from = before.parent(old), to = after.parent(next); from != none && to != none;
         from = before.parent(from), to = after.parent(to)) {
        if (before.name(from) != after.name(to) && (before.parent(from) != none || after.parent(to) != none)) {
            return {from, to};
        }
    }
    return {before.parent(old), after.parent(next)};
}

QStringList describeProperties(std::vector<PropertyChange> changes, std::size_t mostNamed) {
    // A new value says more than a key that came or went.
    std::ranges::stable_partition(changes, [](const PropertyChange& change) { return change.before && change.after; });
    const auto valueOf = [](const std::optional<std::string_view>& value) {
        return value ? shortened(*value) : Text::tr("(none)");
    };
    QStringList parts;
    for (const PropertyChange& change : std::span(changes).first(std::min(changes.size(), mostNamed))) {
        parts
            << QStringLiteral("%1: %2 → %3").arg(shortened(change.key), valueOf(change.before), valueOf(change.after));
    }
    if (changes.size() > mostNamed) {
        parts << Text::tr("and %1 more").arg(formatCount(changes.size() - mostNamed));
    }
    return parts;
}

} // namespace

Comparison compare(const Revision& before, const Revision& after, Progress& progress, const CompareOptions& options) {
    auto [oldNodes, newNodes] = markBoth(before, after);
    progress.report(0.15);
    const Survey old(before.scene, std::move(oldNodes), options.tolerance);
    const Survey next(after.scene, std::move(newNodes), options.tolerance);
    progress.report(0.3);
    Comparison comparison;
    comparison.successors = pairNodes(old, next, Regrouped::AreOthers, progress);

    const NodeSet regrouped = regroupedNodes(old, next, comparison.successors);
    const std::unordered_map<NodeId, NodeId> wholes = changedWholes(old, next, comparison.successors);
    const std::vector<NodeId> objects = orderedByMesh(old.scene, old.objects);
    std::vector<Judged> judged(next.scene.idLimit(), {Fate::Added, {}});
    parallelFor(objects.size(), objects.size() / 64 + 1, [&](std::size_t begin, std::size_t end) {
        ShapeJudge judge(progress);
        const double done = 0.5 + 0.5 * static_cast<double>(begin) / static_cast<double>(objects.size());
        progress.report(done);
        for (const NodeId id : std::span(objects).subspan(begin, end - begin)) {
            if (progress.cancelled()) {
                throw Cancelled();
            }
            if (const NodeId successor = comparison.successors[id]; successor != none) {
                Difference facts = differenceInFacts(old, id, next, successor);
                facts.regrouped = regrouped.contains(id);
                if (const auto whole = wholes.find(id); whole != wholes.end()) {
                    facts.wholeBefore = whole->second;
                    facts.wholeAfter = comparison.successors[whole->second];
                }
                judged[successor] = judgePair(judge, old, next, facts);
            }
        }
    });

    for (const NodeId id : old.objects) {
        if (comparison.successors[id] == none) {
            comparison[Fate::Removed].push_back({.before = id});
        }
    }
    for (const NodeId id : next.objects) {
        if (auto [fate, difference] = judged[id]; fate) {
            difference.after = id;
            comparison[*fate].push_back(difference);
        } else {
            ++comparison.unchanged;
        }
    }
    return comparison;
}

std::vector<PropertyChange> propertyChanges(Properties::View before, Properties::View after) {
    const auto sorted = [](Properties::View view) {
        std::vector<Property> list(view.begin(), view.end());
        std::ranges::sort(list, {}, [](const Property& property) { return std::pair(property.key, property.value); });
        return list;
    };
    const std::vector<Property> olds = sorted(before);
    const std::vector<Property> news = sorted(after);
    std::vector<PropertyChange> changes;
    auto old = olds.begin();
    auto next = news.begin();
    while (old != olds.end() || next != news.end()) {
        if (next == news.end() || (old != olds.end() && old->key < next->key)) {
            changes.push_back({old->key, old->value, {}});
            ++old;
        } else if (old == olds.end() || next->key < old->key) {
            changes.push_back({next->key, {}, next->value});
            ++next;
        } else {
            if (!areSameValue(*old, *next)) {
                changes.push_back({old->key, old->value, next->value});
            }
            ++old;
            ++next;
        }
    }
    return changes;
}

const char* wordFor(Fate fate) {
    constexpr std::array<const char*, fates.size()> words{"added", "removed", "moved", "reshaped", "changed"};
    return words.at(static_cast<std::size_t>(fate));
}

QStringList describe(const Difference& difference, Fate fate, const Scene& before, const Scene& after,
                     std::size_t mostProperties) {
    QStringList parts;
    if (fate == Fate::Moved) {
        constexpr double noDistance = 1e-5;
        parts << (difference.distance > noDistance ? Text::tr("by %1").arg(formatLength(difference.distance))
                                                   : Text::tr("turned"));
    }
    if (difference.renamed) {
        parts << Text::tr("name: %1 → %2")
                     .arg(shortened(before.name(difference.before)), shortened(after.name(difference.after)));
    }
    if (difference.regrouped) {
        const auto [from, to] = partingGroups(before, difference.before, after, difference.after);
        parts << Text::tr("group: %1 → %2").arg(shortened(before.name(from)), shortened(after.name(to)));
    }
    if (difference.otherMaterial) {
        parts << Text::tr("another material");
    }
    if (difference.otherProperties) {
        parts << describeProperties(
            propertyChanges(before.properties(difference.before), after.properties(difference.after)), mostProperties);
    }
    if (difference.wholeBefore != none) {
        const QStringList changes = describeProperties(
            propertyChanges(before.properties(difference.wholeBefore), after.properties(difference.wholeAfter)),
            mostProperties);
        parts << Text::tr("of %1: %2").arg(shortened(after.name(difference.wholeAfter)), changes.join(", "));
    }
    return parts;
}

QString summarize(const Comparison& comparison) {
    QStringList parts;
    for (const Fate fate : fates) {
        if (!comparison[fate].empty()) {
            parts << formatCount(comparison[fate].size()) + ' ' + Text::tr(wordFor(fate));
        }
    }
    parts << Text::tr("%1 unchanged").arg(formatCount(comparison.unchanged));
    return parts.join(", ");
}

} // namespace lariat
