#pragma once

#include "app/editor/editor.h"
#include "app/ui/cards.h"
#include "core/operations/layout.h"

#include <QComboBox>
#include <QSlider>

namespace lariat {

/// Shows an assembly taken apart, in which the user can select and measure. The scene changes only if it is applied.
class ExplodeBar : public ViewBar {
    Q_OBJECT

public:
    ExplodeBar(Editor& editor, QWidget* view);

    /// For what is selected now, if that is more than one object, or else for the whole scene.
    void open();

private:
    [[nodiscard]] op::Explode operation() const;
    void preview();
    void follow(const Changes& changes);

    Editor& editor_;
    QSlider* amount_;
    QComboBox* levels_;
    NodeSet assembly_;
    LatestTask exploding_;
};

} // namespace lariat
