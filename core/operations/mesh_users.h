#pragma once

#include "core/base/parallel.h"
#include "core/base/progress.h"
#include "core/document/edit.h"
#include "core/mesh/reshape.h"

namespace lariat {

/// The objects that place one mesh, so that work on it is done once and they go on sharing the result.
struct MeshUsers {
    const Mesh* mesh;
    std::vector<NodeId> objects;
    double largestScale = 0;
};

/// Of the objects in `nodes`.
[[nodiscard]] std::vector<MeshUsers> groupByMesh(const Scene& scene, const NodeSet& nodes);

/// `painted` as a mesh that was made of `source`, and keeps what its file said of it.
[[nodiscard]] Mesh toMesh(std::string name, PaintedMesh painted, const Mesh& source);

/// Gives each group of objects its new mesh. Returns the objects whose new mesh is empty.
NodeSet replaceMeshes(Edit& edit, std::span<const MeshUsers> groups, std::vector<PaintedMesh> results);

[[nodiscard]] PaintedMesh cleanedMesh(const MeshUsers& users);

/// What a piece of `object` has of its properties: all but its GUID and its quantities, which hold only for the whole.
[[nodiscard]] PropertiesPtr propertiesOfPiece(const Scene& scene, NodeId object, PropertyPool& pool);

/// `work(MeshUsers)` for each group, on all cores. Progress runs from `from` to `to`.
template <class Work>
auto mapMeshes(std::span<const MeshUsers> groups, Progress& progress, const Work& work, double from = 0,
               double to = 1) {
    std::vector<decltype(work(groups.front()))> results(groups.size());
    parallelEach(groups.size(), [&](std::size_t i) {
        progress.report(from + (to - from) * static_cast<double>(i) / static_cast<double>(groups.size()));
        results[i] = work(groups[i]);
    });
    return results;
}

} // namespace lariat
