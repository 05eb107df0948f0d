#pragma once

#include "render/frame.h"

namespace lariat {

enum class RegionTool { Rectangle, Lasso, Polygon, Brush };
enum class RuleChoice { Touch, Enclose, ByDirection };

/// What the mouse does in the 3D view. Those that measure stand in the order of `Measurement::Kind`.
enum class ToolKind {
    Select,
    Move,
    Rotate,
    Scale,
    Fly,
    Insert,
    Distance,
    Gap,
    Angle,
    Diameter,
    PointToPoint,
    FaceOnFace,
    Pivot,
    SectionFace
};

/// The user's choices of tools and display. They are remembered, and are no part of a document.
struct Settings {
    ToolKind tool = ToolKind::Select;

    RegionTool region = RegionTool::Rectangle;
    Mode mode = Mode::Frustum;
    RuleChoice rule = RuleChoice::Touch;
    TestShape test = TestShape::Triangles;
    Anchor anchor = Anchor::Centre;
    Level level = Level::Object;
    int brushRadius = 24;

    bool localAxes = false;
    bool ownOrigins = false;
    bool snap = false;
    double gridStep = 0; ///< in metres. With 0, a move snaps by steps that suit the zoom
    bool liveClashes = false;
    bool linkedScale = false;

    bool mapCoordinates = false; ///< in the inspector, where the scene has a map conversion
    Shading shading = Shading::Solid;
    Backdrop backdrop = Backdrop::Dark;
    bool edges = true;
    bool edgesOnArt = false; ///< in place of `edges`, where most materials are textured or unlit
    bool occlusion = true;
    bool ghostsOthers = false; ///< all but the selection
    bool grid = true;
    bool markers = true; ///< otherwise they are neither drawn nor hit
    bool boxes = false;
    bool spheres = false;
    bool anchors = false;
    bool volume = false;

    static constexpr int smallestBrush = 2;
    static constexpr int largestBrush = 200;

    [[nodiscard]] bool selectsWith(RegionTool shape) const { return tool == ToolKind::Select && region == shape; }
    [[nodiscard]] bool hasGizmo() const { return tool >= ToolKind::Move && tool <= ToolKind::Scale; }
    [[nodiscard]] bool measures() const { return tool >= ToolKind::Distance && tool <= ToolKind::Diameter; }
    [[nodiscard]] bool places() const { return tool >= ToolKind::PointToPoint; }

    static Settings recall();
    void remember() const;
    bool operator==(const Settings&) const = default;
};

} // namespace lariat
