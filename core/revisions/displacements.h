#pragma once

#include "core/scene/baseline.h"
#include "core/scene/scene.h"

#include <unordered_map>

namespace lariat {

/// How the user has moved the nodes of a model that has a baseline. A node's displacement takes it, in the world, from
/// where its file has it to where it stands.
class Displacements {
public:
    /// `scene` must outlive this.
    Displacements(const Scene& scene, ModelId model);

    /// The live nodes that came from one of the model's entities, in the order of the tree.
    [[nodiscard]] const std::vector<NodeId>& nodes() const { return nodes_; }
    /// Its row in the baseline. `none` for any other node.
    [[nodiscard]] std::uint32_t rowOf(NodeId id) const { return id < rows_.size() ? rows_[id] : none; }
    /// The nearest of `nodes()` around a node. The model's top has none, wherever it lies.
    [[nodiscard]] NodeId above(NodeId id) const { return above_[id]; }
    /// The world transform of the node's entity.
    [[nodiscard]] const Affine& asRead(NodeId id) const { return worlds_[rows_[id]]; }

    /// Of one of `nodes()`, or of `none`, which has not moved.
    [[nodiscard]] const Affine& of(NodeId id) const { return distinct_[numberOf(id)]; }
    /// Whether it differs from that of the node above.
    [[nodiscard]] bool isOwn(NodeId id) const { return numberOf(id) != numberOf(above(id)); }
    /// That of a group, unless the user has moved nearly all of its objects alike without it, as a marquee does: then
    /// theirs. `none` stands for the whole scene.
    [[nodiscard]] Affine sharedIn(NodeId group);

private:
    [[nodiscard]] std::uint32_t numberOf(NodeId id) const { return id == none ? 0 : numbers_[id]; }
    /// What the objects in `group` have been moved by beyond it. Nothing if they are too few to tell.
    [[nodiscard]] std::optional<Affine> vote(NodeId group) const;

    const Scene& scene_;
    const Baseline& baseline_;
    std::vector<Affine> worlds_; ///< by row
    std::vector<NodeId> nodes_;
    std::vector<std::uint32_t> rows_;
    std::vector<NodeId> above_;
    std::vector<std::uint32_t> numbers_; ///< by id, a place in `distinct_`
    std::vector<Affine> distinct_{Affine()};
    std::unordered_map<NodeId, std::optional<Affine>> votes_;
};

} // namespace lariat
