#pragma once

#include "core/csg/polyhedron.h"
#include "core/io/import/three_mf/paints.h"

namespace lariat::three_mf {

/// The mesh of one `<object>`, from which any run of triangles can be taken.
class ObjectMesh {
public:
    ObjectMesh(const ModelPart& part, const Xml& object, Paints& paints, Warnings& warnings);

    [[nodiscard]] std::size_t triangleCount() const { return faces_.size(); }

    // Each is of the triangles from `first` up to `end`.

    [[nodiscard]] BuiltMesh build(std::size_t first, std::size_t end) const;
    /// Each triangle's tag is its number.
    [[nodiscard]] Polyhedron shape(std::size_t first, std::size_t end) const;
    /// Less the slicer's negative parts, with one colour on each face. Nothing if they cannot be cut out.
    [[nodiscard]] std::optional<BuiltMesh> buildWithout(std::span<const Polyhedron> cutters, std::size_t first,
                                                        std::size_t end) const;

private:
    struct Face {
        std::array<std::uint32_t, 3> corners;
        std::uint32_t group = none;             ///< of properties
        std::array<std::uint32_t, 3> entries{}; ///< in that group
        std::array<const Paint*, 3> paints{};   ///< of those entries: all null, or none

        [[nodiscard]] bool hasBareColours() const { return paints[0] != nullptr && paints[0]->material == none; }
    };

    /// The material of each bare colour, unless the faces need their colours in the vertices.
    [[nodiscard]] std::map<const Paint*, MaterialId> flatColours(std::span<const Face> faces) const;

    Paints& paints_;
    std::vector<Vec3> positions_;
    std::vector<Face> faces_;
};

} // namespace lariat::three_mf
