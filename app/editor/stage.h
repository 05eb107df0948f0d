#pragma once

#include "core/edit/document.h"
#include "core/io/document/contents.h"
#include "core/select/query.h"
#include "render/frame.h"

namespace lariat {

/// What the viewport shows besides the document: the camera, the section, and the passing states of a drag. None of
/// it enters history.
class Stage : public QObject {
    Q_OBJECT

public:
    explicit Stage(const Document& document);

    /// Its near and far planes fit the scene.
    [[nodiscard]] View view() const;
    [[nodiscard]] const Camera& camera() const { return camera_; }
    [[nodiscard]] const std::optional<Box>& section() const { return section_; }
    [[nodiscard]] SavedView saved() const { return {view().camera(), section_}; }
    void setCamera(const Camera& camera);
    void setSize(const Vec2& size);
    void setSection(const std::optional<Box>& section);
    /// Fills the view with the shown objects of `nodes`, and keeps doing so on resizing, until the camera is moved.
    void frame(const NodeSet& nodes);

    /// What the selection would be if the drag ended now.
    [[nodiscard]] const std::optional<NodeSet>& preview() const { return preview_; }
    [[nodiscard]] const NodeSet& hovered() const { return hovered_; }
    [[nodiscard]] const std::optional<Motion>& motion() const { return motion_; }
    [[nodiscard]] const std::optional<RegionQuery>& lastMarquee() const { return lastMarquee_; }
    void setPreview(std::optional<NodeSet> preview);
    void setHovered(NodeSet hovered);
    void setMotion(std::optional<Motion> motion);
    void setLastMarquee(const RegionQuery& query);

    /// Whether selected objects are tinted as well as outlined. They are again whenever the selection changes.
    [[nodiscard]] bool tinted() const { return tinted_; }
    void setTinted(bool tinted);

    /// The objects in the finished picture, if it is finished.
    [[nodiscard]] const std::optional<NodeSet>& seen() const { return seen_; }
    void setSeen(std::optional<NodeSet> seen);

Q_SIGNALS:
    void viewChanged();
    void previewChanged();
    void hoveredChanged();
    void motionChanged();
    void lastMarqueeChanged();
    void tintedChanged();
    void seenChanged();

private:
    const Document& document_;
    Camera camera_;
    Vec2 size_{1280, 720};
    std::optional<Box> framed_;
    std::optional<Box> section_;
    std::optional<NodeSet> preview_;
    NodeSet hovered_;
    std::optional<Motion> motion_;
    std::optional<RegionQuery> lastMarquee_;
    std::optional<NodeSet> seen_;
    bool tinted_ = true;
};

} // namespace lariat
