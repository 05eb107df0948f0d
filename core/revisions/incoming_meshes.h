#pragma once

#include "core/document/edit.h"
#include "core/scene/fingerprint.h"
#include "core/scene/renumbering.h"

#include <unordered_map>

namespace lariat {

/// Gives the meshes of a file ids in an edit. What the scene has already is used again, so that copies go on sharing,
/// and what has been worked out about a geometry is kept.
class IncomingMeshes {
public:
    /// `prints` are those of `nodes`, the nodes of the scene whose meshes may be the file's.
    IncomingMeshes(Edit& edit, const Scene& scene, std::span<const NodeId> nodes, std::span<const Fingerprint> prints,
                   const Scene& file);

    /// The mesh of an object of the file, or `none` for a group.
    [[nodiscard]] MeshId of(NodeId inFile);
    /// The same in other materials, one for each part.
    [[nodiscard]] MeshId of(NodeId inFile, const std::vector<MaterialId>& materials);
    /// A mesh of the scene in the materials of an object of the file, which has as many parts.
    [[nodiscard]] MeshId repainted(MeshId own, NodeId inFile);

private:
    [[nodiscard]] std::vector<MaterialId> materialsOf(NodeId inFile) const;
    [[nodiscard]] MeshId idOf(Mesh mesh);

    Edit& edit_;
    const Scene& scene_;
    const Scene& file_;
    IdMap materials_;
    std::unordered_map<Digest, GeometryPtr> geometries_;             ///< by shape
    std::unordered_multimap<Digest, std::pair<Mesh, MeshId>> known_; ///< the scene's, and those added
    std::vector<MeshId> ids_;                                        ///< by mesh of the file
};

} // namespace lariat
