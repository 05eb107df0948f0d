#pragma once

#include "core/mesh/mesh_data.h"

#include <optional>

namespace lariat {

/// The area of the transformed triangles.
[[nodiscard]] double areaOf(const MeshData& mesh, const Mat3& linear = Mat3(1.0));

/// The volume of a solid, and nothing for any other mesh.
///
/// A mesh is a solid if its triangles close around some space, once equal positions are joined and T-junctions allowed
/// for, however they are wound. Shells add up, but one that lies in another and faces the other way is a void.
[[nodiscard]] std::optional<double> volumeOf(const MeshData& mesh);

/// For a solid, a number at the place of each triangle's first index: 1 if it faces out, -1 if in, and 0 if it only
/// repeats another. Empty for any other mesh.
[[nodiscard]] std::vector<std::int8_t> outwardSigns(const MeshData& mesh);

/// A mesh's area and volume, found once for all the objects that share it. The mesh must outlive this.
class Measures {
public:
    explicit Measures(const MeshData& mesh) : mesh_(&mesh), area_(areaOf(mesh)), volume_(volumeOf(mesh)) {}

    /// Reads the triangles again only if `linear` scales unevenly or shears.
    [[nodiscard]] double area(const Mat3& linear) const;
    /// Nothing if the mesh is no solid, or `linear` flattens it.
    [[nodiscard]] std::optional<double> volume(const Mat3& linear) const;

private:
    const MeshData* mesh_;
    double area_;
    std::optional<double> volume_;
};

} // namespace lariat
