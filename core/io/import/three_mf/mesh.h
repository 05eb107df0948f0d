#pragma once

#include "core/csg/polyhedron.h"
#include "core/io/import/three_mf/paints.h"
#include "core/math/triangle.h"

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
    /// Less the slicer's negative parts. Nothing if they cannot be cut out.
    [[nodiscard]] std::optional<BuiltMesh> buildWithout(std::span<const Polyhedron> cutters, std::size_t first,
                                                        std::size_t end) const;

private:
    using FlatColours = std::map<const Paint*, MaterialId>;

    struct Face {
        std::array<std::uint32_t, 3> corners;
        std::uint32_t group = none;             ///< of properties
        std::array<std::uint32_t, 3> entries{}; ///< in that group
        std::array<const Paint*, 3> paints{};   ///< of those entries: all null, or none

        [[nodiscard]] bool hasBareColours() const { return paints[0] != nullptr && paints[0]->material == none; }
        [[nodiscard]] MaterialId material(const FlatColours& flats) const;
    };

    /// The material of each bare colour, unless the faces need their colours in the vertices.
    [[nodiscard]] FlatColours flatColours(std::span<const Face> faces) const;
    [[nodiscard]] Triangle triangleOf(const Face& face) const {
        return {{positions_[face.corners[0]], positions_[face.corners[1]], positions_[face.corners[2]]}};
    }
    /// What a cut has left of a `shape`, with the colours and textures that it had there. New faces are tagged `none`.
    [[nodiscard]] BuiltMesh buildPainted(const Polyhedron& rest, std::size_t first, std::size_t end) const;

    Paints& paints_;
    std::vector<Vec3> positions_;
    std::vector<Face> faces_;
};

} // namespace lariat::three_mf
