#include "core/revisions/replace.h"

#include "core/base/error.h"
#include "core/document/measurements.h"
#include "core/operations/states.h"
#include "core/operations/structure.h"
#include "core/revisions/compare.h"
#include "core/scene/measure.h"
#include "core/scene/renumbering.h"

namespace lariat {
namespace {

/// By id: the flags of the node and of its groups, up to the revision's tops.
std::vector<NodeFlags> flagsInEffect(const Revision& revision) {
    std::vector<NodeFlags> flags(revision.scene.idLimit());
    for (const NodeId id : revision.nodes()) {
        const NodeId parent = revision.scene.parent(id);
        flags[id] = withStatesOf(parent == none ? 0 : flags[parent], revision.scene.flags(id));
    }
    return flags;
}

/// A node keeps a state that it had from a group, also if it is in that group no longer.
void carryFlags(const Revision& before, std::span<const NodeId> successors, const Scene& after, SceneData& data) {
    std::vector<NodeId> predecessors(after.idLimit(), none);
    for (const NodeId id : before.nodes()) {
        if (successors[id] != none) {
            predecessors[successors[id]] = id;
        }
    }
    const std::vector<NodeFlags> had = flagsInEffect(before);
    std::vector<NodeFlags> has(after.idLimit());
    for (const NodeId id : after.order()) {
        const NodeFlags inherited = after.parent(id) == none ? 0 : has[after.parent(id)];
        if (const NodeId old = predecessors[id]; old != none) {
            const NodeFlags reasons = (inherited & hiddenFlag) != 0 ? isolatedFlag | authoredHiddenFlag : 0;
            const NodeFlags lost = had[old] & ~(inherited | reasons);
            data.flags[id] = withStatesOf(lost, before.scene.flags(old));
        }
        has[id] = data.flags.at(id) | inherited;
    }
}

/// An object that was locked by itself, and that the new revision lacks, moves into the nearest group that goes on.
void spareLocked(Edit& edit, const Revision& before, IdMap& successors) {
    const Scene& scene = before.scene;
    std::optional<Scene> after;
    for (const NodeId id : before.nodes()) {
        if (successors(id) != none || !scene.isObject(id) || (scene.flags(id) & lockedFlag) == 0) {
            continue;
        }
        if (!after) {
            after = sceneAfter(scene, edit);
        }
        NodeId group = scene.parent(id);
        while (group != none && (successors(group) == none || after->isObject(successors(group)))) {
            group = scene.parent(group);
        }
        edit.patch.parents.set(id, successors(group));
        edit.place(scene, id, intoSpaceOf(*after, successors(group)) * scene.world(id));
        edit.patch.flags.set(id, scene.flags(id));
        edit.spared.insert(id);
        successors.set(id, id);
    }
}

} // namespace

Edit replaceWithRevision(const Scene& scene, const NodeSet& selection, const Counterpart& counterpart,
                         const Scene& file, const QString& label, Progress& progress) {
    const Scene next = placed(file, counterpart.placing);
    const Revision before(scene, counterpart.tops);
    const Revision after(next);
    Comparison comparison = compare(before, after, progress, {.regrouped = Regrouped::AreTheSame});
    std::vector<NodeId>& successors = comparison.successors;

    SceneData data = next.data();
    const bool oneForOne = before.tops.size() == 1 && after.tops.size() == 1;
    const NodeId parent = oneForOne ? scene.parent(before.tops.front()) : none;
    if (oneForOne) {
        const NodeId top = after.tops.front();
        data.locals[top] = intoSpaceOf(scene, parent) * next.local(top);
        if (std::ranges::find(successors, top) == successors.end() && successors[before.tops.front()] == none) {
            successors[before.tops.front()] = top;
        }
    }
    carryFlags(before, successors, next, data);

    Edit edit = insertScene(scene, data, label);
    if (parent != none) {
        edit.patch.parents.set(scene.idLimit() + after.tops.front(), parent);
    }
    for (const NodeId top : before.tops) {
        edit.remove(scene, top);
    }

    Renumbering carried{IdMap::shifting(scene.idLimit(), 0), {}, {}};
    for (const NodeId id : before.nodes()) {
        carried.nodes.set(id, successors[id] == none ? none : scene.idLimit() + successors[id]);
    }
    spareLocked(edit, before, carried.nodes);
    edit.selection = carried.nodes(selection);
    edit.patch.sets = carried(scene.data().sets);
    edit.patch.views = carried(scene.data().views);
    followMeasurements(edit, scene, [&](NodeId id) { return carried.nodes(id); });
    edit.report = QStringLiteral("%1: %2").arg(label, summarize(comparison));
    if (const QString how = describePlacing(counterpart.placing, tightBounds(file, file.objects())); !how.isEmpty()) {
        edit.report += Text::tr(". It was %1, to stand where the old one did").arg(how);
    }
    if (!edit.spared.empty()) {
        edit.report += ". " + describeSpared(scene, edit);
    }
    return edit;
}

} // namespace lariat
