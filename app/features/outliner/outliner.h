#pragma once

#include "app/features/outliner/outliner_view.h"
#include "app/ui/panel.h"

#include <QComboBox>

namespace lariat {

/// The scene's tree, under a search field.
class Outliner : public Panel {
    Q_OBJECT

public:
    explicit Outliner(Editor& editor);

    [[nodiscard]] OutlinerModel& model() const { return *model_; }
    [[nodiscard]] OutlinerView& view() const { return *view_; }
    [[nodiscard]] QLineEdit& search() const { return *search_; }

protected:
    void follow(const Changes& changes) override;
    void focusInEvent(QFocusEvent* /*event*/) override {
        view_->setFocus();
    } // a focus proxy would make Tab skip the search

private:
    OutlinerModel* model_;
    QueryField* search_;
    QComboBox* grouping_;
    OutlinerView* view_;
};

} // namespace lariat
