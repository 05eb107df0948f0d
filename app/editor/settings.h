#pragma once

#include "core/math/measurement.h"
#include "core/spatial/region/query.h"
#include "render/frame.h"

namespace lariat {

enum class RegionTool { Rectangle, Lasso, Polygon, Brush };
enum class GizmoTool { None, Move, Rotate, Scale };
enum class RuleChoice { Touch, Enclose, ByDirection };
enum class PointTool { None, PointToPoint, FaceOnFace, Pivot, SectionFace };

/// The user's choices of tools and display. They are remembered, and are no part of a document.
struct Settings {
    RegionTool region = RegionTool::Rectangle;
    Mode mode = Mode::Frustum;
    RuleChoice rule = RuleChoice::Touch;
    TestShape test = TestShape::Triangles;
    Anchor anchor = Anchor::Centre;
    Level level = Level::Object;
    int brushRadius = 24;

    GizmoTool gizmo = GizmoTool::None;
    bool localAxes = false;
    bool ownOrigins = false;
    bool snap = false;
    bool liveClashes = false;
    bool linkedScale = false;
    bool flying = false; ///< keys move the camera, and drags turn it on the spot

    std::optional<Measurement::Kind> measure; ///< what clicks measure, if they do not select
    PointTool pointTool = PointTool::None;    ///< or what they place
    int unit = 0; ///< in which lengths are shown: 1 for the first of `units`, 0 for one that suits the model

    Shading shading = Shading::Solid;
    Backdrop backdrop = Backdrop::Dark;
    bool edges = true;
    bool occlusion = true;
    bool ghostsOthers = false; ///< all but the selection
    bool grid = true;
    bool boxes = false;
    bool spheres = false;
    bool anchors = false;
    bool volume = false;

    static constexpr int smallestBrush = 2;
    static constexpr int largestBrush = 200;

    /// Whether a drag uses this tool, with no other in its way.
    [[nodiscard]] bool selectsWith(RegionTool tool) const {
        return region == tool && gizmo == GizmoTool::None && !measure && pointTool == PointTool::None;
    }

    static Settings recall();
    void remember() const;
    bool operator==(const Settings&) const = default;
};

} // namespace lariat
