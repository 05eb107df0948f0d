#pragma once

#include "app/editor/settings.h"
#include "app/view/handle.h"

namespace lariat {

/// Where the gizmo stands, and how it is turned.
struct GizmoPose {
    Vec3 pivot;
    Mat3 axes;
    bool own = false; ///< it turns and scales each node about that node's pivot, wherever it stands itself
};

/// What the gizmo and the marks of the pivots need to know of the selection.
struct SelectedPivots {
    static constexpr std::size_t mostMarked = 10;

    SelectedPivots(const Scene& scene, const NodeSet& selection, const Settings& settings);

    std::vector<Vec3> points;       ///< of its topmost nodes, if there are no more than `mostMarked`
    std::optional<GizmoPose> first; ///< at the first node's, along the world's axes or that node's. Empty with no gizmo
    Vec3 centre{0.0};               ///< of the selection's bounds, if there is a gizmo

    /// At the first pivot if that counts and is in view, or else at the centre.
    [[nodiscard]] std::optional<GizmoPose> gizmoPose(const View& view) const;
};

/// Leaves out the handles that are seen end on, and so could not be dragged.
[[nodiscard]] std::vector<Handle> gizmoHandles(ToolKind tool, const GizmoPose& pose, const View& view);

} // namespace lariat
