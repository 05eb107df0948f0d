#pragma once

#include "core/edit/document.h"
#include "core/io/document/contents.h"

#include <QObject>

namespace lariat {

/// From where the document is seen, and what of it is cut away: the camera and the section box, and the
/// measurements that stand in the view. They are saved with it, and enter no history.
class Stage : public QObject {
    Q_OBJECT

public:
    explicit Stage(const Document& document);

    /// Its near and far planes fit the scene.
    [[nodiscard]] View view() const;
    [[nodiscard]] const Camera& camera() const { return camera_; }
    [[nodiscard]] const std::optional<Box>& section() const { return section_; }
    [[nodiscard]] const std::vector<Measurement>& measurements() const { return measurements_; }
    [[nodiscard]] SavedView saved() const { return {view().camera(), section_, measurements_}; }
    void setCamera(const Camera& camera);
    void setSize(const Vec2& size);
    void setSection(const std::optional<Box>& section);
    void setMeasurements(std::vector<Measurement> measurements);
    /// Fills the view with the shown objects of `nodes`, and keeps doing so on resizing, until the camera is moved.
    void frame(const NodeSet& nodes);
    void frameBox(const Box& box);

Q_SIGNALS:
    void viewChanged();
    void measurementsChanged();

private:
    const Document& document_;
    Camera camera_;
    Vec2 size_{1280, 720};
    std::optional<Box> framed_;
    std::optional<Box> section_;
    std::vector<Measurement> measurements_;
};

} // namespace lariat
