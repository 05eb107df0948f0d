#include "core/revisions/reload_places.h"

#include "core/revisions/newcomers.h"
#include "core/scene/ifc_elements.h"

namespace lariat {
namespace {

class PlaceMerge {
public:
    PlaceMerge(const MergedTree& tree, ReloadReport& report)
        : scene_(tree.scene), file_(tree.file), placing_(tree.placing), moves_(tree.moves), fates_(tree.fates),
          report_(report), displacementIds_(fates_.size()) {}

    void run(const Scene& after, Edit& edit) {
        carryDisplacements();
        displaceNewcomers();
        std::vector<Affine> spaces{Affine()}; // by depth, the world transforms of the groups around the node
        for (const NodeId id : after.order()) {
            spaces.resize(after.depth(id) + 1);
            Affine local = after.local(id);
            if (fates_[id].successor != none && standsAsInFile(id)) {
                local = file_.local(fates_[id].successor);
            } else if (fates_[id].successor != none || after.parent(id) != scene_.parent(id) ||
                       isAdoptedGroup(after.parent(id))) {
                const Affine world = wantedWorld(id);
                const std::optional<Affine> back = spaces.back().inverse();
                local = back && !nearlyEqual(world, spaces.back() * local) ? *back * world : local;
            }
            edit.place(after, id, local);
            spaces.push_back(spaces.back() * local);
        }
    }

private:
    [[nodiscard]] bool isAdded(NodeId id) const { return id >= scene_.idLimit(); }
    /// Whether the user made it, and the file has it now.
    [[nodiscard]] bool isAdoptedGroup(NodeId id) const {
        return id != none && !isAdded(id) && fates_[id].successor != none && moves_.rowOf(id) == none &&
               scene_.subtree(id).size() > 1;
    }
    [[nodiscard]] Affine inFile(NodeId successor) const { return placing_ * file_.world(successor); }

    [[nodiscard]] Affine displacementOf(NodeId id) const {
        return id == none ? Affine() : displacements_[displacementIds_[id]];
    }

    void displace(NodeId id, const Affine& displacement, NodeId neighbour) {
        if (displacement == displacementOf(neighbour)) {
            displacementIds_[id] = neighbour == none ? 0 : displacementIds_[neighbour];
        } else {
            displacementIds_[id] = static_cast<std::uint32_t>(displacements_.size());
            displacements_.push_back(displacement);
        }
    }

    /// What the file has changed in the displacement of `id`, and so passes on to all in it.
    [[nodiscard]] Affine passedOnBy(NodeId id) const {
        return displacementOf(id) == moves_.of(id) ? Affine()
                                                   : displacementOf(id) * moves_.of(id).inverse().value_or(Affine());
    }

    /// The displacement of a node whose move or copy the file has taken over, as a revision of an export does.
    [[nodiscard]] std::optional<Affine> leftOfAdoptedMove(NodeId id) {
        const NodeId next = fates_[id].successor;
        if (next == none || (!fates_[id].isAdopted && moves_.of(id) == Affine())) {
            return std::nullopt;
        }
        const Affine mine = moves_.of(id) * moves_.asRead(id);
        if (scene_.isObject(id) && !fates_[id].isObject) { // a lone object is written within a group
            const auto isThere = [&](NodeId part) { return file_.isObject(part) && isAsWritten(inFile(part), mine); };
            return std::ranges::any_of(file_.subtree(next), isThere) ? std::optional(Affine()) : std::nullopt;
        }
        if (!fates_[id].isAdopted && (!fates_[id].isObject || nearlyEqual(inFile(next), moves_.asRead(id)))) {
            return std::nullopt;
        }
        for (const Affine& rest : {moves_.sharedIn(moves_.above(id)), Affine()}) {
            if (isAsWritten(rest * inFile(next), mine)) {
                return rest;
            }
        }
        if (!fates_[id].isAdopted || !fates_[id].isObject) {
            return std::nullopt;
        }
        report_.addConflict(scene_.name(id),
                            Text::tr("is a copy of yours that the file has in another place. Yours stays"));
        return mine * inFile(next).inverse().value_or(Affine());
    }

    /// Those displacements, also for the groups with which the objects were moved.
    [[nodiscard]] std::unordered_map<NodeId, Affine> adoptedMoves() {
        std::unordered_map<NodeId, Affine> rests;
        for (const NodeId object : moves_.nodes()) {
            const std::optional<Affine> rest = leftOfAdoptedMove(object);
            for (NodeId id = object; rest && id != none && rests.emplace(id, *rest).second;) {
                id = moves_.isOwn(id) ? none : moves_.above(id);
            }
        }
        return rests;
    }

    void tellOfBothMoves(NodeId id) {
        if (!told_.contains(id)) {
            told_.insert(id);
            report_.addConflict(scene_.name(id), Text::tr("has moved in the file too. Your move is added to that"));
        }
    }

    /// By more than the noise of arithmetic, and so enough to tell the user.
    [[nodiscard]] bool hasMovedInFile(NodeId id) const {
        return fates_[id].successor != none && !nearlyEqual(inFile(fates_[id].successor), moves_.asRead(id));
    }

    /// Each node keeps its displacement, or what is left of it once the file has taken the move over.
    void carryDisplacements() {
        const std::unordered_map<NodeId, Affine> adopted = adoptedMoves();
        for (const NodeId id : moves_.nodes()) {
            if (const auto rest = adopted.find(id); rest != adopted.end()) {
                displace(id, rest->second, moves_.above(id));
            } else if (moves_.isOwn(id)) {
                carryOwnMove(id);
            } else {
                carryMoveOfGroup(id, adopted.contains(moves_.above(id)));
            }
        }
    }

    /// A turn that the user has given it goes along with its pivot if the file moves that.
    void carryOwnMove(NodeId id) {
        const NodeId above = moves_.above(id);
        const NodeId next = fates_[id].successor;
        Affine own = moves_.of(id);
        if (next != none && next != 0 && inFile(next) != moves_.asRead(id)) {
            const Vec3 shift = inFile(next).translation - moves_.asRead(id).translation;
            const Affine shared = moves_.sharedIn(above);
            if (hasMovedInFile(id) && !nearlyEqual(own * moves_.asRead(id), shared * moves_.asRead(id))) {
                tellOfBothMoves(id);
            }
            own = Affine::translate(shared.linear * shift) * own * Affine::translate(-shift);
        }
        displace(id, passedOnBy(above) * own, above);
    }

    /// For a node that the user has moved only with its group, whose move the file may have taken over.
    void carryMoveOfGroup(NodeId id, bool isTakenOver) {
        const NodeId above = moves_.above(id);
        const NodeFate& fate = fates_[id];
        const bool isPartOfMovedElement =
            fate.isObject && above != none && moves_.isOwn(above) && isIfcElement(scene_, above);
        if (isPartOfMovedElement && !isTakenOver && hasMovedInFile(id)) { // the file moves an element by its parts
            tellOfBothMoves(above);
        }
        // Where the file has moved its siblings and left it standing, the user's move is still to be made.
        const bool wasPassedOver =
            isTakenOver && fate.isObject && fate.successor != none && inFile(fate.successor) == moves_.asRead(id);
        displace(id, wasPassedOver ? moves_.of(id) : displacementOf(above), above);
    }

    /// The nodes that the last revision lacked go along with the groups that they are in.
    void displaceNewcomers() {
        for (const NodeId id : scene_.order()) {
            if (isAdoptedGroup(id)) {
                const NodeId above = moves_.above(id);
                displace(id, passedOnBy(above) * moves_.sharedIn(above), above);
            }
        }
        for (NodeId id = scene_.idLimit(); id < fates_.size(); ++id) {
            const NodeId parent = fates_[id].parent;
            const bool isInherited = parent != none && (isAdded(parent) || isAdoptedGroup(parent));
            displace(id, isInherited ? displacementOf(parent) : passedOnBy(parent) * moves_.sharedIn(parent), parent);
        }
    }

    /// Whether it stands in its group as the file has it, so that its transform can be the file's to the last digit.
    [[nodiscard]] bool standsAsInFile(NodeId id) const {
        const auto isPlain = [&](NodeId node) {
            return isAdded(node) || !fates_[node].keepsRework || !scene_.origin(node).rework;
        };
        const NodeFate& fate = fates_[id];
        return fate.parent != none && fate.successor != 0 &&
               fates_[fate.parent].successor == file_.parent(fate.successor) &&
               displacementIds_[id] == displacementIds_[fate.parent] && isPlain(id) && isPlain(fate.parent);
    }

    [[nodiscard]] Affine wantedWorld(NodeId id) const {
        if (fates_[id].successor == none) {
            return scene_.world(id);
        }
        const Affine world = displacementOf(id) * inFile(fates_[id].successor);
        return fates_[id].keepsRework ? world * scene_.origin(id).reworked().rebase.inverse().value_or(Affine())
                                      : world;
    }

    const Scene& scene_;
    const Scene& file_;
    Affine placing_;
    Displacements& moves_;
    std::span<const NodeFate> fates_;
    ReloadReport& report_;
    NodeSet told_;
    std::vector<Affine> displacements_{Affine()};
    std::vector<std::uint32_t> displacementIds_; ///< by node, a place in those
};

} // namespace

void mergePlaces(const MergedTree& tree, const Scene& after, Edit& edit, ReloadReport& report) {
    PlaceMerge(tree, report).run(after, edit);
}

} // namespace lariat
