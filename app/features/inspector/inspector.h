#pragma once

#include "app/features/inspector/facts.h"
#include "app/features/inspector/marker_editor.h"
#include "app/features/inspector/material_editor.h"
#include "app/features/inspector/property_list.h"
#include "app/features/inspector/transform_editor.h"
#include "app/ui/panel.h"

#include <QTabBar>

namespace lariat {

/// Keeps its parts in step with the selection. A large one is summarized in another thread.
class Inspector : public Panel {
    Q_OBJECT

public:
    explicit Inspector(Editor& editor);

    [[nodiscard]] FacePanel& faces() const { return *faces_; }
    [[nodiscard]] MarkerEditor& markers() const { return *markers_; }
    [[nodiscard]] const PropertyList& properties() const { return *properties_; }

protected:
    void follow(const Changes& changes) override;
    void focusInEvent(QFocusEvent* event) override;

private:
    void refresh();
    void display(const Summary& summary);
    void showPage();

    QTabBar* tabs_; ///< only while nodes are selected
    QWidget* own_;  ///< the first tab's page
    QLabel* empty_;
    TransformEditor* transform_;
    MarkerEditor* markers_;
    FacePanel* faces_;
    MaterialEditor* materials_;
    Facts* facts_;
    PropertyList* properties_;
    bool onMap_ = editor_.settings().mapCoordinates;
    bool tabChosen_ = false; ///< by the user. Until then it suits the selection
    LatestTask summarizing_;
};

} // namespace lariat
