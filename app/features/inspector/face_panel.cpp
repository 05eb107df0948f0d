#include "app/features/inspector/face_panel.h"

#include "app/features/inspector/bulk.h"
#include "app/ui/fields.h"
#include "core/base/units.h"
#include "core/scene/measure.h"

#include <QFormLayout>
#include <QPushButton>

namespace lariat {

FacePanel::FacePanel() : count_(plainLabel()), area_(plainLabel()), size_(plainLabel()), buttons_(new QGridLayout) {
    QFormLayout* form = makeForm(this);
    form->addRow(heading(tr("Faces")));
    addFormRow(*form, tr("Selected"), count_);
    addFormRow(*form, tr("Area"), area_);
    addFormRow(*form, tr("Size"), size_);
    area_->setObjectName("faceArea");
    buttons_->setSpacing(4);
    buttons_->setContentsMargins(0, 6, 0, 0);
    form->addRow(buttons_);
}

void FacePanel::addButton(const QString& text, QAction* action) {
    QPushButton* button = buttonFor(action, text);
    button->setFocusPolicy(Qt::TabFocus); // a click leaves the keys with the 3D view
    buttons_->addWidget(button, buttons_->count() / 2, buttons_->count() % 2);
}

void FacePanel::display(const Summary& summary) {
    setVisible(summary.faceObjects > 0);
    count_->setText(tr("%1 in %2").arg(formatCount(summary.triangles), formatObjects(summary.faceObjects)));
    area_->setText(Bulk{.area = summary.faceArea}.areaText());
    size_->setText(summary.bounds.empty() ? QString() : formatSize(summary.bounds));
}

} // namespace lariat
