#pragma once

#include "app/editor/settings.h"
#include "app/viewport/handle.h"

namespace lariat {

/// Where the gizmo stands, and how it is turned.
struct GizmoPose {
    Vec3 pivot;
    Mat3 axes;
};

/// At the selection's centre, or at the first selected node's origin; along the world's axes, or that node's.
[[nodiscard]] std::optional<GizmoPose> gizmoPose(const Scene& scene, const NodeSet& selection,
                                                 const Settings& settings);

/// Leaves out the handles that are seen end on, and so could not be dragged.
[[nodiscard]] std::vector<Handle> gizmoHandles(GizmoTool tool, const GizmoPose& pose, const View& view);

} // namespace lariat
