#pragma once

#include "core/document/growth.h"
#include "core/revisions/incoming_meshes.h"
#include "core/revisions/reload_places.h"
#include "core/revisions/succession.h"

#include <map>

namespace lariat {

/// Whether the user has taken it out of the group that its file has it in.
[[nodiscard]] bool isRegrouped(const Scene& scene, const Baseline& base, const Displacements& moves, NodeId id);

/// A reload that has settled what each node is.
struct MergedNodes {
    const Scene& scene; ///< as it was
    ModelId model;
    const Scene& file;
    const Succession& succession;
    const Displacements& moves;
    IncomingMeshes& meshes;
    std::vector<NodeFate>& fates;              ///< by id
    std::vector<std::vector<NodeId>>& nodesOf; ///< by node of the file
};

/// Settles where each node is in the tree, and adds those that are new. Its steps are taken in the order in which they
/// stand here, and `after` is the scene with the edit so far.
class TreeMerge {
public:
    TreeMerge(const MergedNodes& nodes, Edit& edit, ReloadReport& report)
        : scene_(nodes.scene), id_(nodes.model), base_(*scene_.model(id_).baseline), file_(nodes.file),
          succession_(nodes.succession), moves_(nodes.moves), meshes_(nodes.meshes), fates_(nodes.fates),
          nodesOf_(nodes.nodesOf), edit_(edit), report_(report) {}

    /// `wanted` has nodes of the file to add beside the new ones, if the scene has none for them.
    void mergeGroups(NodeSet wanted);
    /// Animations and skins are the file's, and so are the markers that the user has not edited.
    void mergeComponents();
    /// A node keeps a state that the user gave its group, also if it is in that group no longer.
    void keepStates(const Scene& after);
    /// Siblings take the file's order, unless the user has given them another, or has put other things among them.
    void mergeOrder(const Scene& after);

private:
    [[nodiscard]] bool isAdded(NodeId id) const { return id >= scene_.idLimit(); }
    /// If the file has it in another group now, and the user has left it in the old one.
    void followIntoGroup(NodeId id);
    /// To each copy of its group. If the user has dissolved that, to those of the nearest one above.
    void addEverywhere(NodeId next);
    /// The node for a joint of the file: the one that `object` was bound to, or else that of its copy of the model.
    [[nodiscard]] NodeId boneFor(NodeId object, const ComponentsPtr& own, NodeId joint) const;

    const Scene& scene_;
    ModelId id_;
    const Baseline& base_;
    const Scene& file_;
    const Succession& succession_;
    const Displacements& moves_;
    IncomingMeshes& meshes_;
    std::vector<NodeFate>& fates_;
    std::vector<std::vector<NodeId>>& nodesOf_;
    Edit& edit_;
    ReloadReport& report_;
    Growth growth_{scene_};
    std::map<std::pair<NodeId, NodeId>, NodeId> groups_; ///< by placement, and node of the file
    std::vector<NodeId> regrouped_;
};

} // namespace lariat
