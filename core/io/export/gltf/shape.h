#pragma once

#include "core/io/export/export.h"
#include "core/io/export/gltf/buffer.h"

#include <optional>

namespace lariat::gltf_export {

/// The multiples of a power of two. Floats hold them exactly, so rounded meshes need no transform to place them.
struct Grid {
    int exponent;

    /// The coarsest one whose step is at most `step`. None if `reach` is more steps from zero than a float can count.
    [[nodiscard]] static std::optional<Grid> within(double step, double reach);
    /// For a mesh that its objects scale by up to `scale`. It is fine enough to leave a solid what it is.
    [[nodiscard]] static std::optional<Grid> forPositions(const Geometry& geometry, double scale);
};

/// A primitive as Draco encodes it.
struct DracoShape {
    std::string bytes;
    std::size_t vertices;
    std::size_t triangles;
};

/// One part of a mesh as it goes into a file, whatever its material.
struct Shape {
    /// Keeps the attributes that are worth writing, and fills in the first `uvSets`. Without a `grid`, the positions
    /// stay as they are. This is the slow step, and may run on any thread.
    Shape(MeshData part, std::size_t uvSets, Compression how, std::optional<Grid> grid);

    /// The members of a primitive, and apart from them those of its `extensions`.
    struct Written {
        JsonWriter members;
        JsonWriter extensions;
    };
    /// Adds the data and its accessors.
    [[nodiscard]] Written addTo(Parts& parts) const;

    MeshData mesh;
    Compression compression;
    std::optional<Grid> positionGrid;
    std::array<std::optional<Grid>, 2> uvGrids{};
    std::optional<DracoShape> draco{};
};

/// A carried attribute as a file holds it.
struct StoredRows {
    RowType type{RowType::Float, 0};
    std::size_t rowSize = 0; ///< a multiple of four
    std::string bytes;

    explicit StoredRows(const CarriedAttribute& attribute);
};

/// The attributes get their ids in the order of `forEachAttribute`. Nothing if Draco cannot encode the shape.
[[nodiscard]] std::optional<DracoShape> encodeDraco(const Shape& shape);

} // namespace lariat::gltf_export
