#include "core/revisions/displacements.h"

namespace lariat {

Displacements::Displacements(const Scene& scene, ModelId model)
    : scene_(scene), baseline_(*scene.model(model).baseline), worlds_(baseline_.worlds()), rows_(scene.idLimit(), none),
      above_(scene.idLimit(), none), numbers_(scene.idLimit()) {
    for (Affine& world : worlds_) {
        world = scene.model(model).placing * world;
    }
    for (const NodeId id : scene.order()) {
        const Origin& origin = scene.origin(id);
        const NodeId parent = scene.parent(id);
        rows_[id] = origin.model == model ? baseline_.rowOf(origin.entity) : none;
        if (parent != none && rows_[id] != 0) {
            above_[id] = rows_[parent] != none ? parent : above_[parent];
        }
        if (rows_[id] == none) {
            continue;
        }
        nodes_.push_back(id);
        numbers_[id] = numberOf(above(id));
        const Affine world = scene.world(id) * origin.reworked().rebase;
        const std::optional<Affine> back = asRead(id).inverse();
        if (back && !nearlyEqual(world, of(id) * asRead(id))) {
            numbers_[id] = static_cast<std::uint32_t>(distinct_.size());
            distinct_.push_back(world * *back);
        }
    }
}

Affine Displacements::sharedIn(NodeId group) {
    for (NodeId scope = group;; scope = above(scope)) {
        const auto [known, isNew] = votes_.try_emplace(scope);
        if (isNew) {
            known->second = vote(scope);
        }
        if (known->second) {
            return *known->second * of(group);
        }
    }
}

// Boyer and Moore's majority vote.
std::optional<Affine> Displacements::vote(NodeId group) const {
    std::vector<NodeId> voters;
    for (const NodeId id : group == none ? scene_.order() : scene_.subtree(group)) {
        if (rows_[id] != none && scene_.isObject(id) && (baseline_.fingerprints[rows_[id]].flags & hiddenFlag) == 0) {
            voters.push_back(id);
        }
    }
    if (voters.size() < 3 && group != none && above(group) != none) {
        return std::nullopt;
    }
    NodeId leader = group;
    std::size_t lead = 0;
    const auto agrees = [&](NodeId id) { return nearlyEqual(of(id) * asRead(id), of(leader) * asRead(id)); };
    for (const NodeId id : voters) {
        leader = lead == 0 ? id : leader;
        lead = agrees(id) ? lead + 1 : lead - 1;
    }
    const bool wins = 4 * std::ranges::count_if(voters, agrees) > 3 * std::ssize(voters);
    const std::optional<Affine> back = of(group).inverse();
    return wins && back && numberOf(leader) != numberOf(group) ? of(leader) * *back : Affine();
}

} // namespace lariat
