#include "core/operations/structure.h"

#include "core/base/units.h"
#include "core/document/growth.h"
#include "core/operations/addresses.h"
#include "core/operations/faces.h"
#include "core/operations/naming.h"
#include "core/operations/property_changes.h"
#include "core/operations/states.h"
#include "core/scene/baseline.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"
#include "core/scene/models.h"
#include "core/scene/renumbering.h"

#include <set>
#include <unordered_map>

namespace lariat {
namespace {

/// Whether nodes of both can be those of one model.
bool isSameSource(const Model& a, const Model& b) {
    return a.baseline && b.baseline && a.file.path == b.file.path && a.file.hash == b.file.hash &&
           a.file.sidecars == b.file.sidecars && nearlyEqual(a.placing, b.placing) &&
           (a.baseline->covers(*b.baseline) || b.baseline->covers(*a.baseline));
}

/// A model that is there already stays one, however often it is placed.
IdMap addModels(Edit& edit, const Scene& scene, const SceneData& other) {
    const IdSet present = other.models.empty() ? IdSet() : modelsOf(scene, scene.nodes());
    QSet<QString> labels;
    for (const ModelId id : present) {
        labels.insert(QString::fromStdString(scene.model(id).label).toCaseFolded());
    }
    IdMap ids = IdMap::shifting(other.models.size(), 0);
    for (ModelId id = 0; id < other.models.size(); ++id) {
        Model model = other.models[id];
        const auto same =
            std::ranges::find_if(present, [&](ModelId own) { return isSameSource(scene.model(own), model); });
        if (same == present.end()) {
            model.label = claimLabel(model.label, labels);
            ids.set(id, edit.add(std::move(model)));
            continue;
        }
        ids.set(id, *same);
        if (Model fuller = scene.model(*same); !fuller.baseline->covers(*model.baseline)) {
            fuller.baseline = model.baseline;
            fuller.partial = fuller.partial && model.partial;
            edit.patch.models.set(*same, std::move(fuller));
        }
    }
    return ids;
}

} // namespace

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
    const NodeSet removed = reached - withAncestors(scene, scene.locked());
    const NodeSet objects = removed & scene.objects();
    Edit edit(scene, Text::tr("Delete %1").arg(formatObjects(objects.size())));
    edit.spared = reached & scene.locked();
    for (const NodeId id : topmost(scene, removed)) {
        edit.remove(scene, id);
    }
    if (const std::size_t unseen = (objects - scene.shown()).size(); unseen > 0) {
        edit.report = Text::tr("Hidden, and deleted too: %1.").arg(formatObjects(unseen));
    }
    return edit;
}

NodeId addCopy(Edit& edit, const Scene& scene, NodeId top, Node copyOfTop) {
    const NodeId first = edit.add(std::move(copyOfTop));
    for (const NodeId id : scene.subtree(top).subspan(1)) {
        Node copy = scene.data().node(id);
        copy.parent = first + scene.position(copy.parent) - scene.position(top);
        edit.add(std::move(copy));
    }
    return first;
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

IdMap addMaterials(Edit& edit, const Scene& scene, const SceneData& other) {
    std::unordered_multimap<std::string, MaterialId> byName;
    for (MaterialId id = 0; id < scene.data().materials.size(); ++id) {
        byName.emplace(scene.material(id).name, id);
    }
    IdMap ids = IdMap::shifting(other.materials.size(), 0);
    for (MaterialId id = 0; id < other.materials.size(); ++id) {
        const Material& material = other.materials[id];
        const auto [first, last] = byName.equal_range(material.name);
        const auto same =
            std::find_if(first, last, [&](const auto& entry) { return scene.material(entry.second) == material; });
        ids.set(id, same != last ? same->second : edit.add(material));
    }
    return ids;
}

Edit insertScene(const Scene& scene, const SceneData& other, const QString& label) {
    Growth growth(scene);
    growth.addNodes(other.size());
    std::unordered_set<const Geometry*> counted;
    for (const Mesh& mesh : other.meshes) {
        if (counted.insert(mesh.geometry.get()).second) {
            growth.addMeshes(1, mesh.geometry->bytes());
        }
    }
    growth.requireMeshesToFit();

    Edit edit(scene, label);
    const Renumbering fresh{IdMap::shifting(other.size(), scene.idLimit()),
                            IdMap::shifting(other.meshes.size(), static_cast<MeshId>(scene.data().meshes.size())),
                            addMaterials(edit, scene, other), addModels(edit, scene, other)};
    if (scene.nodes().empty() && other.frame != scene.frame()) {
        edit.patch.frame = other.frame;
    }
    for (const Mesh& mesh : other.meshes) {
        edit.add(fresh(mesh));
    }
    edit.selection.emplace();
    for (NodeId id = 0; id < other.size(); ++id) {
        Node node = fresh(other.node(id));
        node.rank = node.parent == none ? none : node.rank;
        edit.selection->insert(edit.add(std::move(node)));
    }
    if (!other.models.empty()) { // without them, there is no telling a copy from another revision
        giveCopiesOwnGuids(edit, scene);
    }
    return edit;
}

Edit op::Delete::run(const Subject& subject) {
    const Scene& scene = subject.scene();
    return subject.faces.empty() ? removeNodes(scene, subject.nodes)
                                 : deleteFaces(scene, subject.faces, subject.progress);
}

Edit op::Keep::run(const Subject& subject) {
    const Scene& scene = subject.scene();
    const NodeSet kept = withAncestors(scene, withDescendants(scene, subject.nodes | subject.faces.objects()));
    Edit edit = removeNodes(scene, scene.nodes() - kept);
    if (!subject.faces.empty()) {
        Edit cropping = cropToFaces(scene, subject.faces, subject.progress);
        cropping.patch.flags = std::move(edit.patch.flags);
        cropping.report = edit.report;
        cropping.spared = edit.spared;
        edit = std::move(cropping);
    }
    edit.label = Text::tr("Delete the rest");
    return edit;
}

Edit op::Duplicate::run(const Scene& scene, const NodeSet& nodes) {
    Growth(scene).addCopies(withDescendants(scene, nodes), 1);
    Edit edit(scene, Text::tr("Duplicate"));
    edit.selection.emplace();
    for (const NodeId top : topmost(scene, nodes)) {
        edit.selection->insert(addCopy(edit, scene, top, scene.data().node(top)));
    }
    giveCopiesOwnGuids(edit, scene);
    return edit;
}

Edit op::Group::run(const Scene& scene, const NodeSet& nodes) {
    Edit edit(scene, Text::tr("Group"));
    const std::vector<NodeId> members = topmost(scene, nodes);
    if (members.empty()) {
        return edit;
    }
    const NodeId parent = commonParent(scene, members);
    const Affine intoParent = intoSpaceOf(scene, parent);
    const Box bounds = tightBounds(scene, objectsIn(scene, nodes));
    const Vec3 origin = bounds.empty() ? Vec3(0.0) : intoParent * bounds.centre();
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
    return reparentNodes(subject.scene(), subject.nodes, parent,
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
