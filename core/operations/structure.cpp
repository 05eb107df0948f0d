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
#include "core/scene/rigs.h"
#include "core/select/combine.h"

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

Digest roughDigestOf(const Mesh& mesh) {
    return joined(joined(digestOf(mesh.name), digestOfItems(&mesh.geometry->bounds())),
                  digestOfItems(mesh.materials.data(), mesh.materials.size()));
}

/// Unless `other` brings a new model, a mesh that is equal to one of the scene's becomes that one.
IdMap addMeshes(Edit& edit, const Scene& scene, const SceneData& other, const Renumbering& fresh) {
    std::unordered_multimap<Digest, MeshId> known;
    for (const MeshId id : edit.patch.additions.models.empty() ? scene.usedMeshes() : IdSet()) {
        known.emplace(roughDigestOf(scene.data().meshes[id]), id);
    }
    Growth growth(scene);
    std::unordered_set<const Geometry*> counted;
    IdMap ids = IdMap::shifting(other.meshes.size(), 0);
    for (MeshId id = 0; id < other.meshes.size(); ++id) {
        Mesh mesh = fresh(other.meshes[id]);
        const auto [first, last] = known.equal_range(roughDigestOf(mesh));
        const auto same = std::find_if(first, last, [&](const auto& entry) {
            const Mesh& own = scene.data().meshes[entry.second];
            return own.name == mesh.name && own.materials == mesh.materials && own.extras == mesh.extras &&
                   (!other.models.empty() || own.assets == mesh.assets) &&
                   (own.geometry == mesh.geometry || own.geometry->data() == mesh.geometry->data());
        });
        if (same == last && counted.insert(mesh.geometry.get()).second) {
            growth.addMeshes(1, mesh.geometry->bytes());
        }
        ids.set(id, same != last ? same->second : edit.add(std::move(mesh)));
    }
    growth.requireMeshesToFit();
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

NodeId addCopy(Edit& edit, const Scene& scene, NodeId top, Node copyOfTop) {
    const NodeId first = edit.add(std::move(copyOfTop));
    for (const NodeId id : scene.subtree(top).subspan(1)) {
        Node copy = scene.data().node(id);
        copy.parent = first + scene.position(copy.parent) - scene.position(top);
        edit.add(std::move(copy));
    }
    return first;
}

void bindCopies(Edit& edit, const Scene& scene, std::span<const NodeId> tops, std::span<const NodeId> copies) {
    if (scene.withComponents().empty()) {
        return;
    }
    std::unordered_map<NodeId, NodeId> copyOf;
    for (std::size_t i = 0; i < tops.size(); ++i) {
        NodeId copy = copies[i];
        for (const NodeId id : scene.subtree(tops[i])) {
            copyOf[id] = copy++;
        }
    }
    const auto newId = [&](NodeId id) { return copyOf.contains(id) ? copyOf.at(id) : id; };
    for (const auto& [id, copy] : copyOf) {
        if (scene.components(id).skin) {
            edit.patch.additions.components[copy - scene.idLimit()] = withJoints(scene.data().components[id], newId);
        }
    }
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
    Growth(scene).addNodes(other.size());
    Edit edit(scene, label);
    Renumbering fresh{IdMap::shifting(other.size(), scene.idLimit()),
                      {},
                      addMaterials(edit, scene, other),
                      addModels(edit, scene, other)};
    fresh.meshes = addMeshes(edit, scene, other, fresh);
    if (scene.nodes().empty() && other.frame != scene.frame()) {
        edit.patch.frame = other.frame;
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
        topmost(scene, ((whole - nodes) & scene.withComponents()).empty() ? nodes : whole);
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
