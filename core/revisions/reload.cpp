#include "core/revisions/reload.h"

#include "core/base/utf8.h"
#include "core/document/growth.h"
#include "core/document/measurements.h"
#include "core/operations/states.h"
#include "core/operations/structure.h"
#include "core/revisions/incoming_meshes.h"
#include "core/revisions/newcomers.h"
#include "core/revisions/reload_places.h"
#include "core/revisions/succession.h"
#include "core/scene/hierarchy.h"
#include "core/scene/identity.h"
#include "core/scene/models.h"

namespace lariat {
namespace {

/// The merge goes in three rounds: what each node is, then where it is in the tree, then where it is in the world.
class ModelMerge {
public:
    ModelMerge(const Scene& scene, ModelId model, const Scene& file, Progress& progress)
        : scene_(scene), id_(model), model_(scene.model(model)), base_(*model_.baseline), file_(file),
          theirs_(*file.model(0).baseline), progress_(progress), edit_(scene, Text::tr("Reload")), moves_(scene, model),
          succession_(successionOf(scene, model, file, progress)),
          prints_(fingerprintsOf(scene.data(), moves_.nodes())), meshes_(edit_, scene, moves_.nodes(), prints_, file),
          fates_(scene.idLimit()), nodesOf_(file.idLimit()) {}

    Reloaded run() && {
        takeModel();
        newcomers_.emplace(file_, placing_, succession_);
        for (const NodeId id : scene_.order()) {
            fates_[id].parent = scene_.parent(id);
            fates_[id].isObject = scene_.isObject(id);
        }
        for (std::size_t i = 0; i < prints_.size(); ++i) {
            progress_.report(i, prints_.size());
            mergeNode(moves_.nodes()[i], prints_[i]);
        }
        adoptOwnNodes();
        mergeTree();
        mergeComponents();
        tellOfNamesakes();
        const Scene after = sceneAfter(scene_, edit_);
        mergePlaces({scene_, file_, placing_, moves_, fates_}, after, edit_, report_);
        keepStates(after);
        mergeOrder(after);
        followMeasurements(edit_, scene_, std::identity());
        return {std::move(edit_), report_.summary(), report_.conflicts()};
    }

private:
    [[nodiscard]] bool isAdded(NodeId id) const { return id >= scene_.idLimit(); }
    [[nodiscard]] Affine inFile(NodeId successor) const { return placing_ * file_.world(successor); }

    void takeModel() {
        Model next = file_.model(0);
        next.label = model_.label;
        next.partial = model_.partial;
        next.placing = model_.placing;
        if (next.map != model_.map) {
            const IdSet earlier = earlierModels();
            const bool wasAligned = placingOnMap(scene_, earlier, model_.map).has_value();
            const std::optional<MapPlacing> wanted = placingOnMap(scene_, earlier, next.map);
            next.placing = wanted ? wanted->placing : (wasAligned ? Affine() : model_.placing);
        }
        placing_ = next.placing;

        std::unordered_set<Digest> traces;
        if (!model_.merged.empty()) {
            for (const Trace& trace : theirs_.traces()) {
                traces.insert(trace.exact);
            }
        }
        std::ranges::copy_if(model_.merged, std::back_inserter(next.merged),
                             [&](Digest one) { return traces.contains(one); });
        report_.counts.staleInMerges = model_.merged.size() - next.merged.size();
        edit_.patch.models.set(id_, std::move(next));
    }

    [[nodiscard]] IdSet earlierModels() const {
        IdSet earlier;
        for (const ModelId id : modelsOf(scene_, scene_.nodes())) {
            if (id < id_) {
                earlier.insert(id);
            }
        }
        return earlier;
    }

    // What each node is.

    void mergeNode(NodeId id, const Fingerprint& mine) {
        const Fingerprint& base = base_.fingerprints[moves_.rowOf(id)];
        NodeFate& fate = fates_[id];
        const NodeId adopted = newcomerFor(id, mine, base);
        const NodeId next = adopted != none ? adopted : succession_.successors[moves_.rowOf(id)];
        fate.placement = moves_.above(id) == none ? id : fates_[moves_.above(id)].placement;
        fate.isAdopted = adopted != none;
        if (next == none) {
            drop(id, mine, base);
            return;
        }
        const Fingerprint& theirs = theirs_.fingerprints[next];
        if (scene_.origin(id).reworked().piece && theirs.shape != base.shape) {
            remove(id);
            wanted_.insert(next);
            lose(id, Text::tr("was a piece of an element that has another shape now, and is gone"));
            return;
        }
        fate.successor = next;
        nodesOf_[next].push_back(id);
        if (mine.name == base.name && theirs.name != base.name && !isNamedAfterAnotherFile(next)) {
            edit_.patch.names.set(id, file_.name(next));
        }
        if (theirs.properties != base.properties || theirs.guid != base.guid) {
            edit_.patch.properties.set(id, withOwnChanges(id, next));
        }
        const NodeFlags states = mine.flags == base.flags ? theirs.flags : mine.flags;
        const NodeFlags roles = scene_.origin(id).reworked().piece ? 0 : file_.flags(next) & roleFlags;
        if ((states | roles) != scene_.flags(id)) {
            edit_.patch.flags.set(id, states | roles);
        }
        if (const MeshId mesh = mergeMesh(id, mine, base, theirs); mesh != scene_.meshId(id)) {
            edit_.patch.meshIds.set(id, mesh);
            fate.isObject = mesh != none;
        }
        if (const Origin origin{id_, next, fate.keepsRework ? scene_.origin(id).rework : nullptr};
            origin != scene_.origin(id)) {
            edit_.patch.origins.set(id, origin);
        }
        if (fate.isObject) {
            const bool same = theirs == base && nearlyEqual(inFile(next), moves_.asRead(id));
            ++(same ? report_.counts.unchanged : report_.counts.updated);
        }
    }

    /// The node that the file has for a copy, or for one that it would otherwise have lost; or `none`.
    [[nodiscard]] NodeId newcomerFor(NodeId id, const Fingerprint& mine, const Fingerprint& base) {
        if (mine.guid != base.guid) {
            return newcomers_->withGuidOf(mine);
        }
        const NodeId next = succession_.successors[moves_.rowOf(id)];
        const bool isCopy = next != none && next != 0 && !nodesOf_[next].empty();
        return (next == none && isPlacedOnce_) || isCopy ? newcomers_->takeTwinOf(scene_, id) : none;
    }

    /// Groups and objects that the user has made become the file's, once that has them.
    void adoptOwnNodes() {
        const std::span<const NodeId> nodes =
            newcomers_->empty() || !isPlacedOnce_ ? std::span<const NodeId>() : scene_.order();
        for (const NodeId id : nodes | std::views::reverse) {
            const Origin& origin = scene_.origin(id);
            if (origin.entity != none || (origin.model != none && origin.model != id_)) {
                continue;
            }
            const NodeId next = scene_.subtree(id).size() > 1 ? newGroupFor(id) : newcomers_->takeTwinOf(scene_, id);
            if (next != none) {
                fates_[id].successor = next;
                nodesOf_[next].push_back(id);
                edit_.patch.origins.set(id, {id_, next});
            }
        }
        for (const NodeId id : nodes) {
            if (NodeFate& fate = fates_[id]; fate.successor != none && fate.placement == none) {
                fate.placement = fate.parent == none ? id : fates_[fate.parent].placement;
            }
        }
    }

    /// The new one of the same name that the file has around its first member. A pivot is not in every format.
    [[nodiscard]] NodeId newGroupFor(NodeId id) const {
        const NodeId member = fates_[scene_.subtree(id)[1]].successor;
        const NodeId group = member == none ? none : file_.parent(member);
        const bool fits = group != none && newcomers_->contains(group) && nodesOf_[group].empty();
        return fits && file_.name(group) == scene_.name(id) ? group : none;
    }

    /// The file's properties, but for those that the user has set or removed.
    [[nodiscard]] PropertiesPtr withOwnChanges(NodeId id, NodeId next) {
        const std::vector<Property> changes = scene_.changedProperties(id);
        for (const Property& mine : changes) {
            const Property theirs = propertyIn(file_.properties(next), mine.key);
            if (theirs != mine && theirs != propertyIn(scene_.originalProperties(id), mine.key) &&
                !isGuidKey(mine.key)) {
                lose(id, Text::tr("has another value for %1 in the file too. Yours stays")
                             .arg(toQString(mine.key).left(200)));
            }
        }
        return changes.empty() ? file_.data().properties[next] : pool_.changed(file_.data().properties[next], changes);
    }

    /// Queries go by names, so the name of a new file does not take the place of the old one's.
    [[nodiscard]] bool isNamedAfterAnotherFile(NodeId next) const { return file_.name(next) == file_.model(0).label; }

    MeshId mergeMesh(NodeId id, const Fingerprint& mine, const Fingerprint& base, const Fingerprint& theirs) {
        const NodeId next = fates_[id].successor;
        const bool reshaped = mine.shape != base.shape;
        const bool painted = scene_.isObject(id) && mine.look != base.look;
        const bool fits = scene_.isObject(id) && file_.isObject(next) &&
                          scene_.mesh(id).materials.size() == file_.mesh(next).materials.size();
        if (theirs.shape == base.shape && (reshaped || !scene_.isObject(id) || scene_.origin(id).rework)) {
            fates_[id].keepsRework = true;
            return !painted && fits && theirs.look != base.look ? meshes_.repainted(scene_.meshId(id), next)
                                                                : scene_.meshId(id);
        }
        if (reshaped) {
            lose(id,
                 Text::tr(
                     "has another shape in the file, which takes the place of your changes to its mesh or its pivot"));
        }
        if (!painted) {
            return meshes_.of(next);
        }
        const std::vector<MaterialId>& own = scene_.mesh(id).materials;
        if (fits && theirs.look == base.look) {
            return meshes_.of(next, own);
        }
        if (file_.isObject(next) && (!reshaped || fits) && std::ranges::count(own, own.front()) == std::ssize(own)) {
            return meshes_.of(next, std::vector(file_.mesh(next).materials.size(), own.front()));
        }
        lose(id, Text::tr("has other parts in the file, so it has the file's materials again"));
        return meshes_.of(next);
    }

    void remove(NodeId id) {
        fates_[id].removed = true;
        edit_.remove(scene_, id);
    }

    /// For a node whose entity the file no longer has.
    void drop(NodeId id, const Fingerprint& mine, const Fingerprint& base) {
        if (scene_.isObject(id) && (scene_.flags(id) & lockedFlag) != 0) {
            edit_.spared.insert(id);
            edit_.patch.origins.set(id, {id_, none, scene_.origin(id).rework});
            return;
        }
        remove(id);
        report_.counts.removed += scene_.isObject(id) ? 1 : 0;
        const auto inSet = [&](const SelectionSet& set) { return set.nodes.contains(id); };
        const auto measured = [&](const Measurement& each) { return std::ranges::count(each.objects, id) > 0; };
        const std::initializer_list<std::pair<bool, QString>> edits{
            {mine.name != base.name, Text::tr("name")},
            {mine.properties != base.properties, Text::tr("properties")},
            {moves_.isOwn(id), Text::tr("place")},
            {isRegrouped(id), Text::tr("group")},
            {mine.shape != base.shape, Text::tr("shape")},
            {mine.look != base.look && mine.shape == base.shape, Text::tr("materials")},
            {mine.flags != base.flags && (mine.flags & isolatedFlag) == 0, Text::tr("state")},
            {std::ranges::any_of(scene_.data().sets, inSet), Text::tr("sets")},
            {std::ranges::any_of(scene_.data().measurements, measured), Text::tr("measurements")}};
        QStringList lost;
        for (const auto& [made, what] : edits) {
            if (made) {
                lost << what;
            }
        }
        if (!lost.empty()) {
            lose(id, Text::tr("is no longer in the file. Gone with it: your %1").arg(lost.join(", ")));
        }
    }

    // Where each node is in the tree.

    /// Whether the user has taken it out of the group that its file has it in.
    [[nodiscard]] bool isRegrouped(NodeId id) const {
        const std::uint32_t row = moves_.rowOf(id);
        return row == none || (row != 0 && moves_.rowOf(scene_.parent(id)) != base_.parents[row]);
    }

    void mergeTree() {
        wanted_ |= model_.partial ? NodeSet() : succession_.added;
        NodeSet paired = succession_.paired();
        NodeSet newGroups;
        for (const NodeId next : file_.order()) { // a new group is wanted for old elements too
            if (!nodesOf_[next].empty()) {
                for (NodeId group = file_.parent(next); group != none && !paired.contains(group);
                     group = file_.parent(group)) {
                    paired.insert(group);
                    newGroups.insert(group);
                }
            }
        }
        wanted_ |= (withAncestors(file_, wanted_) - paired) | newGroups;

        for (const NodeId next : file_.order()) {
            if (!nodesOf_[next].empty()) {
                std::ranges::for_each(nodesOf_[next], [&](NodeId id) { followIntoGroup(id); });
            } else if (wanted_.contains(next)) {
                addEverywhere(next);
            }
            if (!file_.isObject(next)) {
                for (const NodeId id : nodesOf_[next]) {
                    groups_.try_emplace({fates_[id].placement, next}, id);
                }
            }
        }
        for (const NodeId id : scene_.order()) {
            NodeId& parent = fates_[id].parent;
            while (parent != none && (fates_[parent].removed || fates_[parent].isObject)) {
                parent = fates_[parent].parent;
            }
            if (parent != scene_.parent(id) && !fates_[id].removed) {
                edit_.patch.parents.set(id, parent);
                regrouped_.push_back(id);
            }
        }
    }

    /// If the file has it in another group now, and the user has left it in the old one.
    void followIntoGroup(NodeId id) {
        NodeFate& fate = fates_[id];
        const NodeId wanted = file_.parent(fate.successor);
        if (wanted == none || isRegrouped(id) || fates_[fate.parent].successor == wanted) {
            return;
        }
        const auto group = groups_.find({fate.placement, wanted});
        NodeId around = group == groups_.end() ? id : group->second;
        while (around != none && around != id) { // the user may have put that group into this one
            around = fates_[around].parent;
        }
        fate.parent = around == none ? group->second : fate.parent;
    }

    /// To each copy of its group. If the user has dissolved that, to those of the nearest one above.
    void addEverywhere(NodeId next) {
        NodeId group = file_.parent(next);
        while (group != none && nodesOf_[group].empty()) {
            group = file_.parent(group);
        }
        const std::vector<NodeId> parents = group == none ? std::vector{none} : nodesOf_[group];
        growth_.addNodes(parents.size(), file_.name(next).size());
        for (const NodeId parent : parents) {
            Node node = file_.data().node(next);
            node.parent = parent;
            node.mesh = meshes_.of(next);
            node.origin = {id_, next};
            const NodeId id = edit_.add(std::move(node));
            fates_.push_back({next, parent, parent == none ? id : fates_[parent].placement, file_.isObject(next)});
            nodesOf_[next].push_back(id);
            report_.counts.added += file_.isObject(next) ? 1 : 0;
        }
    }

    /// Animations and skins are the file's, and so are the markers that the user has not edited.
    void mergeComponents() {
        for (NodeId id = 0; id < fates_.size(); ++id) {
            const NodeId next = fates_[id].successor;
            if (next == none) {
                continue;
            }
            const ComponentsPtr own = isAdded(id) ? nullptr : scene_.data().components[id];
            if (!own && (!file_.data().components[next] || (!isAdded(id) && scene_.origin(id).reworked().piece))) {
                continue;
            }
            Components merged = file_.components(next);
            if (own && own->isEdited && merged.isMarker()) {
                merged.light = own->light;
                merged.camera = own->camera;
                merged.isEdited = true;
            }
            edit_.patch.components.set(id, withJoints(makeComponents(std::move(merged)),
                                                      [&](NodeId joint) { return boneFor(id, own, joint); }));
        }
    }

    /// The node for a joint of the file: the one that `object` was bound to, or else that of its copy of the model.
    [[nodiscard]] NodeId boneFor(NodeId object, const ComponentsPtr& own, NodeId joint) const {
        if (own && own->skin) {
            for (const NodeId bone : own->skin->joints) {
                if (bone != none && fates_[bone].successor == joint) {
                    return bone;
                }
            }
        }
        const auto found = groups_.find({fates_[object].placement, joint});
        return found == groups_.end() ? none : found->second;
    }

    /// A node keeps a state that the user gave its group, also if it is in that group no longer.
    void keepStates(const Scene& after) {
        for (const NodeId id : regrouped_) {
            const NodeFlags lost = (after.shown().contains(id) ? hiddenFlag | isolatedFlag : 0) |
                                   (after.locked().contains(id) ? 0 : lockedFlag);
            NodeFlags had = 0;
            for (const NodeId group : pathTo(scene_, scene_.parent(id))) {
                had = (scene_.flags(group) & authoredHiddenFlag) != 0 ? had : withStatesOf(had, scene_.flags(group));
            }
            if ((had & lost) != 0) {
                edit_.patch.flags.set(id, withStatesOf(had & lost, after.flags(id)));
            }
        }
    }

    /// Siblings take the file's order, unless the user has given them another, or has put other things among them.
    void mergeOrder(const Scene& after) {
        const auto successorOf = [&](NodeId id) { return fates_[id].successor; };
        const auto rowOf = [&](NodeId id) { return moves_.rowOf(id); };
        for (const auto& [place, group] : groups_) {
            std::vector<NodeId> siblings = after.children(group);
            if (!std::ranges::is_sorted(siblings, {}, successorOf) &&
                std::ranges::count(siblings, none, successorOf) == 0 &&
                (isAdded(group) || std::ranges::is_sorted(scene_.children(group), {}, rowOf))) {
                std::ranges::stable_sort(siblings, {}, successorOf);
                rankInOrder(edit_, after, siblings);
            }
        }
    }

    // What to tell.

    void tellOfNamesakes() {
        if (!model_.partial) {
            for (const NodeId next : succession_.namesakes) {
                report_.addConflict(
                    file_.name(next),
                    succession_.added.contains(next)
                        ? Text::tr(
                              "is added, though it may be one that you deleted: the file has more of that name now")
                        : Text::tr("is left out, since you deleted one of that name. The file has changed it since"));
            }
        }
    }

    void lose(NodeId id, const QString& what) { report_.addConflict(scene_.name(id), what); }

    const Scene& scene_;
    ModelId id_;
    const Model& model_;
    const Baseline& base_;
    const Scene& file_;
    const Baseline& theirs_;
    Progress& progress_;
    Edit edit_;
    Displacements moves_;
    Succession succession_;
    std::vector<Fingerprint> prints_; ///< of `moves_.nodes()`
    IncomingMeshes meshes_;
    Growth growth_{scene_};
    Affine placing_;
    PropertyPool pool_;

    std::vector<NodeFate> fates_;              ///< by id
    std::vector<std::vector<NodeId>> nodesOf_; ///< by node of the file
    NodeSet wanted_;                           ///< the nodes of the file to add, if the scene has none for them
    std::map<std::pair<NodeId, NodeId>, NodeId> groups_; ///< by placement, and node of the file
    std::vector<NodeId> regrouped_;
    std::optional<Newcomers> newcomers_;
    /// Otherwise what is new in the file is for each placement, and none may claim it.
    bool isPlacedOnce_ = std::ranges::count(moves_.nodes(), 0U, [this](NodeId id) { return moves_.rowOf(id); }) < 2;

    ReloadReport report_;
};

} // namespace

Reloaded reloadModel(const Scene& scene, ModelId model, const Scene& file, Progress& progress) {
    return ModelMerge(scene, model, file, progress).run();
}

} // namespace lariat
