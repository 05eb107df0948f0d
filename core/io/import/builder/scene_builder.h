#pragma once

#include "core/io/import/builder/mesh_builder.h"
#include "core/io/import/builder/tidying.h"
#include "core/io/import/warnings.h"

#include <mutex>
#include <unordered_map>

namespace lariat {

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

    [[nodiscard]] double unit() const { return unit_.value_or(1); }
    /// For a format whose authors shape the tree. The scene then tells, by `roleFlags`, what tidying has made of that.
    void noteRoles(NodeFlags roles) { roles_ = roles; }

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
    [[nodiscard]] Components components(NodeId id) const;
    /// A skin names its joints by the ids that `addNode` gave.
    void setComponents(NodeId id, Components components) {
        drafts_[id].node.components = makeComponents(std::move(components));
    }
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
    NodeFlags roles_ = 0;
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
