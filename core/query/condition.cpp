#include "core/query/condition.h"

#include "core/base/parallel.h"
#include "core/query/values.h"
#include "core/scene/hierarchy.h"
#include "core/scene/ifc_classes.h"
#include "core/scene/ifc_elements.h"
#include "core/scene/models.h"

namespace lariat {
namespace {

/// Holds single values against a condition other than `Differs`.
class ValueJudge {
public:
    explicit ValueJudge(const KeyCondition& condition)
        : condition_(condition), pattern_(condition.text),
          limit_(roundedFor(condition.key.kind(), condition.number.value_or(0))),
          supertype_(condition.key.isClass() && condition.test == KeyCondition::Matches ? ifcClassCalled(condition.text)
                                                                                        : "") {}

    /// Text that spells a number is ordered as one, but equals one only with a unit: room 1.10 is not room 1.1.
    [[nodiscard]] bool accepts(std::string_view text, bool isText = true) const {
        const bool ordering = condition_.test >= KeyCondition::Less;
        if (condition_.number &&
            (ordering || !isText || (condition_.hasUnit && condition_.test == KeyCondition::Matches))) {
            if (const std::optional<double> number = numberIn(text)) {
                return accepts(roundedFor(QueryKey::Stated, *number));
            }
        }
        switch (condition_.test) {
        case KeyCondition::Has:
            return text.find_first_not_of(" \t\r\n") != std::string_view::npos;
        case KeyCondition::Matches:
            return pattern_.matches(text);
        case KeyCondition::Exactly:
            return std::ranges::equal(text, condition_.text, [](unsigned char had, unsigned char sought) {
                return std::max<unsigned char>(had, ' ') == sought; // a query has spaces for control characters
            });
        default:
            return !condition_.number && (isText || !numberIn(text)) &&
                   inOrder(compareNaturally(text, condition_.text), 0);
        }
    }

    /// A list passes as a whole or by any member, and a class by its supertypes too unless the text has a wildcard.
    [[nodiscard]] bool accepts(const Property& property) const {
        if (condition_.test == KeyCondition::Has && property.type == Property::Json) {
            return property.value != "null" && property.value != "[]" && property.value != "{}";
        }
        return accepts(property.value, property.type == Property::Text) ||
               (!supertype_.empty() && isIfcKindOf(property.value, supertype_)) ||
               std::ranges::any_of(membersOf(property), [&](const std::string& member) { return accepts(member); });
    }

    [[nodiscard]] bool accepts(double number) const { return inOrder(number, limit_); }
    /// Whether it is for a class with its subtypes.
    [[nodiscard]] bool asksForKind() const { return !supertype_.empty(); }

private:
    [[nodiscard]] bool inOrder(double value, double limit) const {
        switch (condition_.test) {
        case KeyCondition::Has:
            return true;
        case KeyCondition::Less:
            return value < limit;
        case KeyCondition::AtMost:
            return value <= limit;
        case KeyCondition::Greater:
            return value > limit;
        case KeyCondition::AtLeast:
            return value >= limit;
        default:
            return value == limit;
        }
    }

    const KeyCondition& condition_;
    TextPattern pattern_;
    double limit_;
    std::string_view supertype_;
};

/// The nodes `among` that pass `test`. Each slice of them has a copy of it, so that it may keep notes.
template <class Test>
NodeSet nodesPassing(const Scene& scene, const NodeSet& among, Progress& progress, const Test& test) {
    NodeSet result = NodeSet::withRoom(scene.idLimit());
    // Slices are whole words of the set, so that threads never write to the same one.
    parallelFor(scene.idLimit(), 16384, [&](std::size_t begin, std::size_t end) {
        Test passes = test;
        progress.report(begin, scene.idLimit());
        for (auto id = static_cast<NodeId>(begin); id < end; ++id) {
            if (among.contains(id) && passes(id)) {
                result.insert(id);
            }
        }
    });
    return result;
}

/// For a pass in the order of the ids. Each property is three pointers away, which are fetched for later nodes
/// meanwhile.
Properties::View propertiesInPassing(const Scene& scene, NodeId id) {
    const Column<PropertiesPtr>& lists = scene.data().properties;
    if (id + 32 < lists.size()) {
        __builtin_prefetch(lists[id + 32].get());
        __builtin_prefetch(static_cast<const void*>(scene.properties(id + 16).base().data()));
        if (const Properties::View soon = scene.properties(id + 8); !soon.empty()) {
            __builtin_prefetch(&soon.front());
        }
    }
    return scene.properties(id);
}

/// Those that pass by what their whole is, or has.
NodeSet standInsMeeting(const KeyCondition& condition, const ValueJudge& judge, const Scene& scene,
                        const NodeSet& among) {
    const StandIns standIns = standInsOf(scene);
    const auto accepts = [&](const Property* property) { return property != nullptr && judge.accepts(*property); };
    NodeSet parts;
    for (const auto& [part, whole] : standIns) {
        parts.insert(part);
    }
    NodeSet found;
    for (const NodeId top : parts.empty() ? std::vector<NodeId>() : topmost(scene, parts)) {
        for (const NodeId id : scene.subtree(top)) { // a roof's slab, and then that slab's layers
            const NodeId whole = standIns.at(id);
            if (judge.asksForKind() ? found.contains(whole) || accepts(condition.key.findIn(scene.properties(whole)))
                                    : accepts(condition.key.findFor(scene, id, standIns))) {
                found.insert(id);
            }
        }
    }
    for (const NodeId whole : judge.asksForKind() ? bodilessElements(scene) : NodeSet()) {
        if (accepts(condition.key.findIn(scene.properties(whole)))) {
            found.insert(scene.subtree(whole));
        }
    }
    return found & among;
}

IdSet materialsAccepted(const Scene& scene, const ValueJudge& judge) {
    IdSet accepted;
    for (MaterialId id = 0; id < scene.data().materials.size(); ++id) {
        if (judge.accepts(scene.material(id).name)) {
            accepted.insert(id);
        }
    }
    return accepted;
}

} // namespace

NodeSet objectsMeeting(const KeyCondition& condition, const Scene& scene, const NodeSet& among, Progress& progress) {
    if (condition.test == KeyCondition::Differs) { // of several values, none may match
        KeyCondition matching = condition;
        matching.test = KeyCondition::Matches;
        const KeyCondition any = condition.key.isMeasure() ? KeyCondition{condition.key}
                                                           : KeyCondition{condition.key, KeyCondition::Matches, "*"};
        return objectsMeeting(any, scene, among - objectsMeeting(matching, scene, among, progress), progress);
    }
    const ValueJudge judge(condition);
    const auto byName = [&](NodeId id) { return judge.accepts(scene.name(id)); };
    switch (condition.key.kind()) {
    case QueryKey::Name:
        return nodesPassing(scene, among, progress, byName);
    case QueryKey::Path:
        return withDescendants(scene, nodesPassing(scene, withAncestors(scene, among), progress, byName)) & among;
    case QueryKey::ModelLabel:
    case QueryKey::Storey:
    case QueryKey::Assembly: {
        const std::vector<std::string_view> texts = inheritedTexts(scene, condition.key);
        return nodesPassing(scene, among, progress,
                            [&](NodeId id) { return !texts[id].empty() && judge.accepts(texts[id]); });
    }
    case QueryKey::MaterialName: {
        const IdSet accepted = materialsAccepted(scene, judge);
        return nodesPassing(scene, among & scene.objects(), progress, [&](NodeId id) {
            return std::ranges::any_of(scene.mesh(id).materials,
                                       [&](MaterialId material) { return accepted.contains(material); });
        });
    }
    case QueryKey::Stated: {
        PropertyMemo memo(
            [&](const Property& property) { return condition.key.finds(property.key) && judge.accepts(property); });
        NodeSet found = nodesPassing(scene, among, progress, [&scene, memo](NodeId id) mutable {
            return memo.holdsForAny(propertiesInPassing(scene, id));
        });
        return std::move(found) | standInsMeeting(condition, judge, scene, among);
    }
    default: {
        const NodeSet objects = among & scene.objects();
        const KeyValues measures(scene, condition.key, objects, progress);
        return nodesPassing(scene, objects, progress, [&](NodeId id) {
            const KeyValue value = measures.of(id);
            return std::holds_alternative<double>(value) && judge.accepts(std::get<double>(value));
        });
    }
    }
}

NodeSet nodesMatching(const Scene& scene, const QString& text, Progress& progress) {
    const TextPattern pattern(asPattern(text).toStdString());
    PropertyMemo memo([&, withKey = text.contains('=')](const Property& property) {
        return pattern.matches(withKey ? std::string(property.key).append("=").append(property.value) : property.value);
    });
    return nodesPassing(scene, scene.nodes(), progress, [&, memo](NodeId id) mutable {
        return pattern.matches(scene.name(id)) || memo.holdsForAny(propertiesInPassing(scene, id));
    });
}

} // namespace lariat
