#pragma once

#include "core/scene/scene_data.h"

namespace lariat {

/// What was wrong with some geometry, counted for the warnings.
struct MeshFaults {
    std::size_t indices = 0;     ///< faces left out for an index out of range
    std::size_t coordinates = 0; ///< faces and points left out for a coordinate that is NaN or past the limit
    std::size_t coarse = 0;      ///< meshes that reach too far from their origin for floats to keep their detail

    MeshFaults& operator+=(const MeshFaults& other) {
        indices += other.indices;
        coordinates += other.coordinates;
        coarse += other.coarse;
        return *this;
    }
};

/// A mesh that is sound, and ready for `SceneBuilder::addMesh`.
struct BuiltMesh {
    Mesh mesh;        ///< without geometry if no primitive is left
    Vec3 origin{0.0}; ///< what was taken off each of the file's positions
    MeshFaults faults{};
};

/// Makes a mesh of arrays as a file holds them, on any thread. Each part has an entry in `materials`, which may be
/// `none`, and whole primitives; each attribute is empty or as long as the positions. Indices and values may be
/// anything: bad primitives and unused vertices are left out, and normals are mended.
[[nodiscard]] BuiltMesh buildMesh(MeshData data, std::vector<MaterialId> materials, std::string name = {});

} // namespace lariat
