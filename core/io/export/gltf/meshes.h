#pragma once

#include "core/io/export/gltf/extras.h"
#include "core/io/export/gltf/materials.h"
#include "core/io/export/gltf/shape.h"
#include "core/io/export/task.h"

namespace lariat::gltf_export {

/// Adds each mesh once, on first use. Meshes with one geometry share their accessors.
class MeshWriter {
public:
    struct Entry {
        std::size_t index = 0;
        Members extras{};
    };

    MeshWriter(ExportTask& task, Parts& parts);

    const Entry& entryOf(MeshId id);

private:
    /// What the file's objects ask of one geometry.
    struct Use {
        double largestScale = 0;
        bool sidesAreUnstated = false;
        std::vector<std::size_t> uvSets; ///< for each part, as many as its materials' textures name
        bool showsItsBack = false;
        std::vector<Shape> shapes;              ///< until they are written
        std::vector<Shape::Written> primitives; ///< from then on
    };

    void prepare(const Geometry& geometry, Use& use) const;

    ExportTask& task_;
    Parts& parts_;
    MaterialWriter materials_;
    IdSet overruled_; ///< the meshes whose extras no longer hold for all their objects
    std::unordered_map<const Geometry*, Use> uses_;
    std::unordered_map<MeshId, Entry> meshes_;
};

} // namespace lariat::gltf_export
