#pragma once

#include "app/editor/editor.h"
#include "core/spatial/snap/snap.h"

namespace lariat {

/// A tool that takes points of the scene by clicks. It is no `Gesture`, since the camera may be dragged between them.
class PointingTool {
public:
    PointingTool() = default;
    PointingTool(const PointingTool&) = delete;
    PointingTool& operator=(const PointingTool&) = delete;
    virtual ~PointingTool() = default;

    /// The cursor is at `pixel`, or not over the scene.
    virtual void aim(const std::optional<Vec2>& pixel) = 0;
    virtual void click(const Vec2& pixel) = 0;
    /// Drops what is begun, or else puts the tool away.
    virtual void escape() = 0;
    /// Takes back the last click.
    virtual void takeBack() = 0;
    /// Names what a click would take.
    [[nodiscard]] virtual QString label() const = 0;
    [[nodiscard]] virtual QString hint() const = 0;
};

/// How near, in pixels, the cursor must come to a point or an edge.
inline constexpr double snapPixels = 9;

/// For those of `nodes` that are in sight, as the scene is drawn now.
[[nodiscard]] Snapper snapperFor(Editor& editor, const NodeSet& nodes);
[[nodiscard]] PointQuery snapQuery(const ViewState& viewState, const Vec2& pixel, double tolerance = snapPixels);
/// "Vertex", "Centre" and so on.
[[nodiscard]] QString nameOf(Snap::Kind kind);

} // namespace lariat
