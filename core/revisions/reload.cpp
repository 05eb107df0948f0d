#include "core/revisions/reload.h"

#include "core/base/utf8.h"
#include "core/document/measurements.h"
#include "core/revisions/newcomers.h"
#include "core/revisions/reload_tree.h"
#include "core/scene/identity.h"
#include "core/scene/models.h"
#include "core/scene/renumbering.h"

namespace lariat {
namespace {

/// The merge goes in three rounds: what each node is, then where it is in the tree, then where it is in the world.
/// This takes the first itself.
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
        TreeMerge tree({scene_, id_, file_, succession_, moves_, meshes_, fates_, nodesOf_}, edit_, report_);
        tree.mergeGroups(wanted_);
        tree.mergeComponents();
        tellOfNamesakes();
        const Scene after = sceneAfter(scene_, edit_);
        mergePlaces({scene_, file_, placing_, moves_, fates_}, after, edit_, report_);
        tree.keepStates(after);
        tree.mergeOrder(after);
        for (const NodeId id : followMeasurements(edit_, scene_, std::identity())) {
            lose(id, Text::tr("has another shape in the file, so what you measured on it is gone"));
        }
        return {std::move(edit_), report_.summary(), report_.conflicts()};
    }

private:
    [[nodiscard]] Affine inFile(NodeId successor) const { return placing_ * file_.world(successor); }

    void takeModel() {
        Model next = file_.model(0);
        next.label = model_.label;
        next.partial = model_.partial;
        next.isPickedFrom = model_.isPickedFrom;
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
            {isRegrouped(scene_, base_, moves_, id), Text::tr("group")},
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
    Affine placing_;
    PropertyPool pool_;

    std::vector<NodeFate> fates_;              ///< by id
    std::vector<std::vector<NodeId>> nodesOf_; ///< by node of the file
    NodeSet wanted_;                           ///< the nodes of the file to add, if the scene has none for them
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
