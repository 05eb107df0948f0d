#pragma once

#include "core/io/import/builder/mesh_builder.h"
#include "core/io/import/warnings.h"

#include <mutex>
#include <unordered_map>

namespace lariat {

/// A node as a reader gives it, before the tree is tidied.
struct Draft {
    Node node;                ///< the parent is an earlier draft; the name may be empty, and a mesh may have children
    bool helper = false;      ///< no author made it: its children, or its mesh, belong to its parent
    bool placeholder = false; ///< it is dropped unless a mesh is in or below it
    std::uint32_t record = none; ///< as `Baseline::records` has it
};

/// Adds the nodes to `scene`, which has their meshes, as one model that reads well. World transforms are kept, and
/// each object is moved to its mesh's entry in `origins`. The first draft is the root. `modelName` names the model if
/// the file does not.
void addTidied(std::vector<Draft> drafts, std::span<const Vec3> origins, const std::string& modelName,
               SceneData& scene);

/// Takes a model from a reader, in the file's own unit and axes, and makes a sound scene of it.
/// Throws `Error` past the limits. Only `addMaterial` may be called from several threads.
class SceneBuilder {
public:
    // What the file states, at any time. If it does not, it is in metres with Y up.
    void setUnit(double metres) { unit_ = metres; }
    void setUp(UpAxis up);
    /// For a file that states all three axes: the turn that takes them to the scene's.
    void setAxes(const Mat3& turn) { turn_ = turn; }
    void setMap(std::optional<MapConversion> map) { map_ = std::move(map); }

    /// Brings its numbers into range. Equal materials become one, and one that no object uses is dropped.
    MaterialId addMaterial(Material material);
    /// Returns `none` if it has no primitive. Any number of nodes may place it; if none does, it is dropped.
    MeshId addMesh(BuiltMesh built);
    MeshId addMesh(MeshBuilder&& mesh, std::string name = {}) {
        return addMesh(std::move(mesh).build(std::move(name)));
    }
    /// The same shape with other materials, one for each of `mesh(id).materials`.
    MeshId addVariant(MeshId id, std::vector<MaterialId> materials);
    [[nodiscard]] const Mesh& mesh(MeshId id) const { return meshes_[id]; }

    void reserveNodes(std::size_t count);
    /// Its parent is an id that this returned, or `none` at the top of the file. Siblings keep their order.
    /// A transform that is out of range is reset, with a warning.
    NodeId addNode(Draft draft);
    /// Gives a mesh to a node that was added without one.
    void setMesh(NodeId id, MeshId mesh) { drafts_[id].node.mesh = mesh; }
    /// From a node's space to the file's.
    [[nodiscard]] const Affine& world(NodeId id) const { return worlds_[id]; }

    [[nodiscard]] PropertyPool& properties() { return properties_; }

    /// One model with a tidy tree, in metres with Y up. `name` labels it, and names it if the file does not.
    /// It has no file and no baseline yet.
    [[nodiscard]] SceneData finish(const std::string& name, const ImportOptions& options, Warnings& warnings) &&;

private:
    void warn(Warnings& warnings) const;
    void moveMeshesInto(SceneData& scene);

    std::optional<double> unit_;
    std::optional<MapConversion> map_;
    Mat3 turn_{1.0};
    std::vector<Draft> drafts_{Draft{.node = {}, .helper = true}}; ///< the first stands for the file
    std::vector<Affine> worlds_{Affine()};
    std::vector<std::uint32_t> depths_{0};
    std::vector<Mesh> meshes_;
    std::vector<Vec3> origins_; ///< of the meshes
    std::size_t geometryCount_ = 0;
    std::size_t geometryBytes_ = 0;
    std::mutex materialsLock_;
    std::vector<Material> materials_;
    std::unordered_multimap<std::size_t, MaterialId> materialsByHash_;
    PropertyPool properties_;
    MeshFaults faults_;
    std::size_t badTransforms_ = 0;
};

} // namespace lariat
