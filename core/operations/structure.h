#pragma once

#include "core/operations/operation.h"

namespace lariat {

// Each acts on the topmost of `nodes`, keeps world positions, and throws `Error` if it cannot.

/// What is locked stays, and so do the bones that other objects need, and the groups that either is in.
[[nodiscard]] Edit removeNodes(const Scene& scene, const NodeSet& nodes);

/// Whether `parent` is `none`, or a group that is neither among nor below `nodes`.
[[nodiscard]] bool canReparent(const Scene& scene, const NodeSet& nodes, NodeId parent);
/// They go after that many of the others there. With no `place`, those that are not there yet go last.
[[nodiscard]] Edit reparentNodes(const Scene& scene, const NodeSet& nodes, NodeId parent,
                                 std::optional<std::size_t> place = {});

/// Makes `siblings` stand in this order.
void rankInOrder(Edit& edit, const Scene& scene, std::span<const NodeId> siblings);

/// Takes world coordinates into those of `node`, which may be `none`. Throws `Error` if the node is flattened.
[[nodiscard]] Affine intoSpaceOf(const Scene& scene, NodeId node);

namespace op {

struct Delete {
    [[nodiscard]] static Edit run(const Subject& subject);
};

struct Keep {
    [[nodiscard]] static Edit run(const Subject& subject);
};

/// The copies share their meshes, and become the selection.
struct Duplicate {
    [[nodiscard]] static Edit run(const Scene& scene, const NodeSet& nodes);
};

/// Into a new group, named after them, with its origin at their centre.
struct Group {
    [[nodiscard]] static Edit run(const Scene& scene, const NodeSet& nodes);
};

struct Ungroup {
    [[nodiscard]] static Edit run(const Scene& scene, const NodeSet& nodes);
};

struct MoveInto {
    QString group; ///< its address; empty for the top of the tree
    int place = 0; ///< that the first is to have there, from 1 on. With 0 they go last

    [[nodiscard]] Parameters parameters() {
        return {parameter::anyText(group, {}, "ADDRESS"), parameter::count(place, {}, 0, 1'000'000'000).orLeftOut()};
    }
    [[nodiscard]] Edit run(const Subject& subject) const;
};

} // namespace op

} // namespace lariat
