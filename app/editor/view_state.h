#pragma once

#include "app/editor/settings.h"
#include "core/base/units.h"
#include "core/document/document.h"
#include "core/io/lariat/contents.h"

#include <QObject>

namespace lariat {

/// How the document is seen: the camera, which is saved with it and enters no history, and what a tool shows for a
/// while in place of its section or its scene.
class ViewState : public QObject {
    Q_OBJECT

public:
    explicit ViewState(const Document& document);

    /// Its near and far planes fit the scene.
    [[nodiscard]] View view() const;
    [[nodiscard]] const Camera& camera() const { return camera_; }
    [[nodiscard]] const std::optional<Section>& section() const {
        return trialSection_ ? trialSection_ : document_.section();
    }
    /// What is drawn and pointed at: the document's scene, or the same nodes as `setStandIn` has placed them.
    [[nodiscard]] const SceneIndex& index() const { return standIn_ ? *standIn_ : document_.index(); }
    [[nodiscard]] const Scene& scene() const { return index().scene(); }
    [[nodiscard]] const std::shared_ptr<const SceneIndex>& standIn() const { return standIn_; }
    [[nodiscard]] const std::vector<Measurement>& measurements() const { return scene().data().measurements; }
    [[nodiscard]] SavedView saved() const { return {view().camera(), document_.section()}; }
    [[nodiscard]] const SceneFrame& sceneFrame() const { return document_.scene().frame(); }
    /// That of fields: the frame's, or else one that suits the model.
    [[nodiscard]] Unit unit() const { return sceneFrame().unit.value_or(*suitedUnit_); }
    /// To about three digits, in the frame's unit or else in the one that suits this length.
    [[nodiscard]] QString lengthText(double metres) const;
    /// For a model that has just arrived. Edits leave the unit alone, so that a typed number keeps its meaning.
    void suitUnit();

    void setCamera(const Camera& camera);
    void setSize(const Vec2& size);
    /// Until the document's own section changes, or this is called with none.
    void trySection(const std::optional<Section>& section);
    /// Likewise, until the scene changes.
    void setStandIn(std::shared_ptr<const SceneIndex> index);
    void follow(const Changes& changes);
    /// Fills the view with the shown objects of `nodes`, or else their markers, and keeps doing so on resizing, until
    /// the camera is moved.
    void frame(const NodeSet& nodes);
    /// The same for all but the outliers.
    void frameAll();
    void frameBox(const Box& box);

Q_SIGNALS:
    void viewChanged();
    void standInChanged();
    void unitSuited();

private:
    const Document& document_;
    const Unit* suitedUnit_ = units.data();
    Camera camera_;
    Vec2 size_{1280, 720};
    std::optional<Box> framed_;
    std::optional<Section> trialSection_;
    std::shared_ptr<const SceneIndex> standIn_;
};

} // namespace lariat
