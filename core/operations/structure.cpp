#include "core/operations/structure.h"

#include "core/base/units.h"
#include "core/document/growth.h"
#include "core/operations/addresses.h"
#include "core/operations/copies.h"
#include "core/operations/faces.h"
#include "core/operations/naming.h"
#include "core/operations/states.h"
#include "core/scene/hierarchy.h"
#include "core/scene/ifc_elements.h"
#include "core/scene/measure.h"
#include "core/scene/models.h"
#include "core/scene/renumbering.h"
#include "core/scene/rigs.h"
#include "core/select/combine.h"

#include <set>
#include <unordered_map>

namespace lariat {

void rankInOrder(Edit& edit, const Scene& scene, std::span<const NodeId> siblings) {
    const bool byId = std::ranges::is_sorted(siblings);
    for (std::uint32_t place = 0; place < siblings.size(); ++place) {
        if (const std::uint32_t rank = byId ? none : place; scene.rank(siblings[place]) != rank) {
            edit.patch.ranks.set(siblings[place], rank);
        }
    }
}

Affine intoSpaceOf(const Scene& scene, NodeId node) {
    const std::optional<Affine> inverse = scene.space(node).inverse();
    if (!inverse) {
        throw Error(Text::tr("“%1” is scaled to nothing along one axis. Give it a scale other than 0 first.")
                        .arg(QString::fromStdString(scene.name(node))));
    }
    return *inverse;
}

Edit removeNodes(const Scene& scene, const NodeSet& nodes) {
    const NodeSet reached = withDescendants(scene, nodes);
    const NodeSet kept = withAncestors(scene, scene.locked());
    const NodeSet needed = bonesOf(scene, scene.withComponents() - (reached - kept));
    const NodeSet removed = reached - kept - withAncestors(scene, needed);
    const NodeSet objects = removed & scene.objects();
    Edit edit(scene, Text::tr("Delete %1").arg(describeContent(scene, removed)));
    edit.spared = reached & scene.locked();
    for (const NodeId id : topmost(scene, removed)) {
        edit.remove(scene, id);
    }
    if (const std::size_t unseen = (objects - scene.shown()).size(); unseen > 0) {
        edit.report = Text::tr("Hidden, and deleted too: %1.").arg(formatObjects(unseen));
    }
    reportRigged(edit, (reached & needed) - kept);
    return edit;
}

bool canReparent(const Scene& scene, const NodeSet& nodes, NodeId parent) {
    return parent == none || (!scene.isObject(parent) && std::ranges::none_of(pathTo(scene, parent), [&](NodeId id) {
               return nodes.contains(id);
           }));
}

Edit reparentNodes(const Scene& scene, const NodeSet& nodes, NodeId parent, std::optional<std::size_t> place) {
    if (!canReparent(scene, nodes, parent)) {
        throw Error(Text::tr("Things can be moved only into a group that is not itself being moved."));
    }
    Edit edit(scene, place ? Text::tr("Reorder") : Text::tr("Move to group"));
    const Affine intoParent = intoSpaceOf(scene, parent);
    std::vector<NodeId> moved = topmost(scene, nodes);
    if (!place) {
        std::erase_if(moved, [&](NodeId id) { return scene.parent(id) == parent; });
    }
    for (const NodeId id : moved) {
        if (scene.parent(id) != parent) {
            edit.patch.parents.set(id, parent);
            edit.place(scene, id, intoParent * scene.world(id));
        }
    }
    const std::vector<NodeId> before = scene.children(parent);
    std::vector<NodeId> siblings = before;
    std::erase_if(siblings, [&](NodeId id) { return place && nodes.contains(id); });
    const auto at = static_cast<std::ptrdiff_t>(std::min(place.value_or(siblings.size()), siblings.size()));
    siblings.insert(siblings.begin() + at, moved.begin(), moved.end());
    if (siblings != before) {
        rankInOrder(edit, scene, siblings);
    }
    return edit;
}

Edit op::Delete::run(const Subject& subject) {
    const Scene& scene = subject.scene();
    return subject.faces.empty() ? removeNodes(scene, withCompleteGroups(scene, subject.nodes))
                                 : deleteFaces(scene, subject.faces, subject.progress);
}

Edit op::Keep::run(const Subject& subject) {
    const Scene& scene = subject.scene();
    const NodeSet kept =
        withAncestors(scene, withBones(scene, withCompleteGroups(scene, subject.nodes | subject.faces.objects())));
    Edit edit = removeNodes(scene, scene.nodes() - kept);
    if (!subject.faces.empty()) {
        Edit cropping = cropToFaces(scene, subject.faces, subject.progress);
        cropping.patch.flags = std::move(edit.patch.flags);
        cropping.report = edit.report;
        cropping.spared = edit.spared;
        edit = std::move(cropping);
    }
    for (const ModelId id : modelsOf(scene, (scene.objects() & scene.selectable()) - kept)) {
        Model model = scene.model(id);
        model.isPickedFrom = true;
        edit.patch.models.set(id, std::move(model));
    }
    edit.label = Text::tr("Delete the rest");
    return edit;
}

Edit op::Duplicate::run(const Scene& scene, const NodeSet& nodes) {
    const NodeSet copied = withCompleteGroups(scene, nodes);
    Growth(scene).addCopies(copied, 1);
    Edit edit(scene, Text::tr("Duplicate"));
    const std::vector<NodeId> tops = topmost(scene, copied);
    std::vector<NodeId> copies;
    copies.reserve(tops.size());
    forEachNodeColumn([rows = copied.size()](auto, auto& column) { column.reserve(rows); }, edit.patch.additions);
    for (const NodeId top : tops) {
        copies.push_back(addCopy(edit, scene, top, scene.data().node(top)));
    }
    edit.selection.emplace().insert(copies);
    bindCopies(edit, scene, tops, copies);
    giveCopiesOwnGuids(edit, scene);
    return edit;
}

Edit op::Group::run(const Scene& scene, const NodeSet& nodes) {
    Edit edit(scene, Text::tr("Group"));
    // Meshes are not taken away from what moves them. Otherwise, part of a group may well be all that it has.
    const NodeSet whole = withCompleteGroups(scene, nodes);
    const std::vector<NodeId> members =
        topmost(scene, ((whole - nodes) & scene.withComponents()).empty() ? withFilledElements(scene, nodes) : whole);
    if (members.empty()) {
        return edit;
    }
    const NodeId parent = commonParent(scene, members);
    const Affine intoParent = intoSpaceOf(scene, parent);
    const Box bounds = boundsOrPivots(scene, nodes);
    const Vec3 origin = intoParent * bounds.centre();
    const NodeId group =
        edit.add(Node{.name = nameForGroup(scene, members).toStdString(),
                      .parent = parent,
                      .local = Affine::translate(origin),
                      .rank = scene.parent(members.front()) == parent ? scene.rank(members.front()) : none,
                      .origin = parent == none ? Origin() : scene.origin(parent).ofNewGroup()});
    rankInOrder(edit, scene, members);
    for (const NodeId id : members) {
        edit.patch.parents.set(id, group);
        edit.place(scene, id,
                   Affine::translate(-origin) *
                       (scene.parent(id) == parent ? scene.local(id) : intoParent * scene.world(id)));
    }
    edit.selection = {group};
    return edit;
}

Edit op::Ungroup::run(const Scene& scene, const NodeSet& nodes) {
    Edit edit(scene, Text::tr("Ungroup"));
    NodeSet groups;
    groups.insert(topmost(scene, nodes - scene.objects()));
    reportRigged(edit, groups & scene.withComponents());
    groups -= scene.withComponents();
    for (const NodeId id : scene.objects() - scene.shown()) {
        if (groups.contains(scene.parent(id)) && isFilledBody(scene, id)) {
            groups.erase(scene.parent(id));
            edit.warnings << Text::tr("An element that its parts fill stays whole, since it would be there twice.");
            edit.warnings.removeDuplicates();
        }
    }
    std::set<NodeId> parents;
    for (const NodeId group : groups) {
        parents.insert(scene.parent(group));
        for (const NodeId child : scene.children(group)) {
            edit.patch.parents.set(child, scene.parent(group));
            edit.place(scene, child, scene.local(group) * scene.local(child));
            edit.patch.flags.set(child, withStatesOf(scene.flags(group), scene.flags(child)));
        }
        edit.remove(scene, group);
    }
    for (const NodeId parent : parents) {
        std::vector<NodeId> siblings;
        for (const NodeId id : scene.children(parent)) {
            std::ranges::copy(groups.contains(id) ? scene.children(id) : std::vector{id}, std::back_inserter(siblings));
        }
        rankInOrder(edit, scene, siblings);
    }
    return edit;
}

Edit op::MoveInto::run(const Subject& subject) const {
    const NodeId parent = group.isEmpty() ? none : Addresses(subject.scene()).find(group);
    if (parent == none && !group.isEmpty()) {
        throw Error(Text::tr("%1 is not in this model.").arg(group));
    }
    return reparentNodes(subject.scene(), withFilledElements(subject.scene(), subject.nodes), parent,
                         place > 0 ? std::optional<std::size_t>(place - 1) : std::nullopt);
}

OperationKinds OperationTable::structure() {
    return {
        operationRow<op::Delete>("delete", Nodes, Edits, "&Delete", "Delete the selection").orFaces(),
        operationRow<op::Keep>("keep", Survivors, Edits, "Delete the Re&st", "Delete all that is not selected")
            .evenLocked()
            .orFaces(),
        operationRow<op::Duplicate>("duplicate", Nodes, Edits, "Dup&licate",
                                    "Copy the selection in place, sharing its meshes")
            .repeating(),
        operationRow<op::Group>("group", Nodes, Edits, "&Group", "Put the selection in a new group"),
        operationRow<op::Ungroup>("ungroup", Nodes, Edits, "U&ngroup",
                                  "Replace the selected groups with what is in them"),
        operationRow<op::MoveInto>("move-into", Nodes, Edits, "Move Into",
                                   "Put the selection in a group, or at the top of the tree, at some place there"),
    };
}

} // namespace lariat
