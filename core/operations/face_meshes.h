#pragma once

#include "core/mesh/geometry.h"
#include "core/scene/face_set.h"

namespace lariat {

/// A geometry made from another.
struct Remade {
    GeometryPtr geometry{};                   ///< null if nothing is left
    std::vector<std::uint32_t> sourceParts{}; ///< for each part, the number of the one it came from, or `none`
    MeshFaces faces{};                        ///< the new numbers of the faces that it was made with
};

[[nodiscard]] Remade withOnlyFaces(const MeshData& mesh, const IdSet& faces);
/// Lines and points stay.
[[nodiscard]] Remade withoutFaces(const MeshData& mesh, const IdSet& faces);
[[nodiscard]] Remade withFacesFlipped(const MeshData& mesh, const IdSet& faces);
/// Gathers `faces`, and the triangles of the parts in `joining`, in a last part, which has no source.
[[nodiscard]] Remade withFacesApart(const MeshData& mesh, const IdSet& faces, const IdSet& joining);

} // namespace lariat
