#pragma once

#include "core/document/edit.h"
#include "core/revisions/displacements.h"
#include "core/revisions/reload_report.h"

namespace lariat {

/// What a reload makes of a node of the scene, or of one that it adds.
struct NodeFate {
    NodeId successor = none; ///< in the file
    NodeId parent = none;
    NodeId placement = none; ///< the top of the copy of the model that it belongs to
    bool isObject = false;
    bool removed = false;
    bool keepsRework = false;
    bool isAdopted = false; ///< a copy of the user's that the file has now
};

/// A reload that has settled what each node is, and where it is in the tree.
struct MergedTree {
    const Scene& scene; ///< as it was
    const Scene& file;
    Affine placing; ///< takes the file into the scene
    Displacements& moves;
    std::span<const NodeFate> fates; ///< by id
};

/// Puts each node where the file has it now, and adds the user's move to that, unless the file has made the same.
/// `after` is the scene with `edit` so far.
void mergePlaces(const MergedTree& tree, const Scene& after, Edit& edit, ReloadReport& report);

} // namespace lariat
