#pragma once

#include "core/base/progress.h"
#include "core/scene/scene.h"

#include <QString>

namespace lariat {

/// The tight world bounds of the objects in `nodes`. Only those that could widen the result have their vertices read.
[[nodiscard]] Box tightBounds(const Scene& scene, const NodeSet& nodes);
/// Around the points of the markers in `nodes`.
[[nodiscard]] Box markerBounds(const Scene& scene, const NodeSet& nodes);
/// Where some nodes are: the tight bounds of the objects among and below them, or else those of their pivots.
[[nodiscard]] Box boundsOrPivots(const Scene& scene, const NodeSet& nodes);
/// `tightBounds`, in the space that `into` takes the world to.
[[nodiscard]] Box boundsUnder(const Scene& scene, const NodeSet& nodes, const Affine& into);

/// The few objects of `nodes`, such as a survey's base point, that lie over a hundred times the size of the rest from
/// it. A view that held them too would show nothing.
[[nodiscard]] NodeSet outliers(const Scene& scene, const NodeSet& nodes);
/// What to frame: the tight bounds of the shown objects, without their outliers. Without any, those of the markers.
[[nodiscard]] Box bulkBounds(const Scene& scene);
/// A sentence on what `bulkBounds` leaves out. Empty if that is nothing.
[[nodiscard]] QString describeOutliers(const Scene& scene);

/// The tight world bounds of the objects in and below one node.
[[nodiscard]] Box boundsOfNode(const Scene& scene, NodeId id);

[[nodiscard]] inline PlacedMesh placedMesh(const Scene& scene, NodeId object) {
    return {&scene.geometry(object), scene.world(object)};
}

/// Works out the solids of these objects' meshes on all cores, so that asking for their volumes takes no time.
void prepareSolids(const Scene& scene, const NodeSet& objects, Progress& progress);

/// How large the numbers are that say where the object's vertices lie, in metres.
[[nodiscard]] double coordinateMagnitude(const Scene& scene, NodeId object);

[[nodiscard]] std::size_t countTriangles(const Scene& scene, const NodeSet& nodes);

/// "3 objects", "1 marker" or "3 objects and 1 marker".
[[nodiscard]] QString describeContent(const Scene& scene, const NodeSet& nodes);

/// "1.2 m × 0.45 m × 3 m".
[[nodiscard]] QString formatSize(const Box& box);

/// What a set of objects costs a program that draws it.
struct Weight {
    std::size_t objects = 0;
    std::size_t meshes = 0;
    std::size_t triangles = 0;
    std::size_t drawCalls = 0; ///< one for each part of each object
    std::size_t bytes = 0;     ///< of vertices and indices, shared ones counted once
};

[[nodiscard]] Weight weigh(const Scene& scene, const NodeSet& nodes);

/// "objects 1 → 10,000, meshes 1 → 200, …", with every figure, changed or not.
[[nodiscard]] QString describeChange(const Weight& before, const Weight& after);

} // namespace lariat
