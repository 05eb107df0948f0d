#pragma once

#include "core/io/export/export.h"
#include "core/io/lariat/output_file.h"

#include <QStringList>

#include <any>
#include <unordered_map>

namespace lariat {

/// The most, in metres, that rounding a position to a float may move it before we do better or say so.
inline constexpr double allowedRounding = 1e-4;

/// For a message: “a”, “b” and 3 more.
[[nodiscard]] QString namesOfNodes(const Scene& scene, std::span<const NodeId> nodes);

/// One file to be written.
class ExportTask {
public:
    /// `nodes` must be in the tree's order and hold their own ancestors.
    ExportTask(const Scene& source, std::vector<NodeId> included, QString file, ExportOptions how, Progress& watcher);

    /// Takes an object's mesh into the file's coordinates.
    [[nodiscard]] Affine toFile(NodeId object) const { return placement * scene.world(object); }
    /// Whether floats are too coarse for positions that have their transforms baked in.
    [[nodiscard]] bool needsDoubles(double rounding = allowedRounding) const;
    /// In the order of their first use.
    [[nodiscard]] std::vector<MaterialId> materials() const;

    /// Calls `visit(object, mesh, material)` for each part of each object, given as a mesh of its own.
    template <class Visit>
    void forEachPart(const Visit& visit) {
        for (std::size_t i = 0; i < objects.size(); ++i) {
            progress.report(i, objects.size());
            const Mesh& mesh = scene.mesh(objects[i]);
            for (std::size_t part = 0; part < mesh.materials.size(); ++part) {
                visit(objects[i], partOf(*mesh.geometry, part), mesh.materials[part]);
            }
        }
    }
    /// One part with only the vertices that it uses. It stays at the same address as long as the task.
    [[nodiscard]] const MeshData& partOf(const Geometry& geometry, std::size_t part);

    /// Tells the user, once, of something that the file cannot hold.
    void note(const QString& text);

    const Scene& scene;
    std::vector<NodeId> nodes;
    std::vector<NodeId> objects;
    QString path;
    ExportOptions options;
    Affine placement; ///< from the world into the file
    Progress& progress;
    QStringList notes;
    std::size_t* tally = nullptr; ///< if there is one, the bytes are added to it and not written
    bool isAllOfModel = true;     ///< no other file of the export has objects of the same models
    bool isLonePart = false;      ///< as `ExportPlan::loneParts`
    NodeSet holders;              ///< groups with objects in other files too, of which it has only names and places
    std::any* carried = nullptr;  ///< what a format keeps from one file of an export to the next

private:
    std::unordered_map<const Geometry*, std::vector<MeshData>> parts_;
};

/// A copy of the scene with its scale baked and its textures scaled down, as far as `options` ask for that. The nodes
/// keep their ids, and nothing moves, nor any pivot. `nodes` must hold their ancestors. Adds to `notes` what it could
/// not do.
[[nodiscard]] Scene preparedScene(const Scene& scene, const NodeSet& nodes, const ExportOptions& options,
                                  QStringList& notes, Progress& progress);

} // namespace lariat
