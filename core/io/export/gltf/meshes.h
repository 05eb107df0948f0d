#pragma once

#include "core/io/export/gltf/extras.h"
#include "core/io/export/gltf/materials.h"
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
    /// Those of the meshes so far, without repeats.
    [[nodiscard]] const std::vector<const Asset*>& assets() const { return assets_; }

private:
    /// What a part is, whatever its material.
    struct Shape {
        JsonWriter members;
        JsonWriter attributes;
        std::size_t uvSets = 0; ///< among the attributes so far
    };

    [[nodiscard]] Shape shapeOf(const MeshData& part);
    [[nodiscard]] JsonWriter primitiveOf(const MeshData& part, MaterialId id, bool isOpen);

    ExportTask& task_;
    Parts& parts_;
    MaterialWriter materials_;
    std::unordered_map<const Geometry*, bool> showsItsBack_;
    std::unordered_map<MeshId, Entry> meshes_;
    std::unordered_map<const MeshData*, Shape> shapes_;
    std::vector<const Asset*> assets_;
};

} // namespace lariat::gltf_export
