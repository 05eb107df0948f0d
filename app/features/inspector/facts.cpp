#include "app/features/inspector/facts.h"

#include "app/ui/fields.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"

#include <QFormLayout>
#include <QPushButton>

namespace lariat {

Facts::Facts()
    : heading_(heading({})), triangles_(plainLabel()), area_(plainLabel()), volume_(plainLabel()),
      components_(plainLabel()) {
    QFormLayout* form = makeForm(this);
    form->addRow(heading_);
    auto* table = new QGridLayout;
    table->setHorizontalSpacing(10);
    table->setVerticalSpacing(2);
    const std::array names{tr("Size"), tr("From"), tr("To")};
    for (int i = 0; i < 3; ++i) {
        QLabel* axis = axes_.at(i) = new QLabel;
        auto* name = new QLabel(names.at(i));
        name->setProperty("dim", true);
        table->addWidget(axis, i + 1, 0);
        table->addWidget(name, 0, i + 1, Qt::AlignRight);
        table->setColumnStretch(i + 1, 1);
        for (int row = 0; row < 3; ++row) {
            QLabel* figure = bounds_.at(i).at(row) = new QLabel;
            figure->setTextInteractionFlags(Qt::TextSelectableByMouse);
            figure->setFocusPolicy(Qt::NoFocus);
            table->addWidget(figure, row + 1, i + 1, Qt::AlignRight);
        }
    }
    form->addRow(table);
    for (QLabel* label : {triangles_, area_, volume_}) { // a form takes the room for wrapped text from other rows
        label->setWordWrap(false);
    }
    addFormRow(*form, tr("Triangles"), triangles_);
    area_->setObjectName("area");
    volume_->setObjectName("volume");
    addFormRow(*form, tr("Area"), area_);
    addFormRow(*form, tr("Volume"), volume_);
    components_->setObjectName("components");
    components_->setToolTip(tr("Lariat plays no animation, and keeps all this for glTF"));
    form->addRow(components_);
    connect(&measuring_, &LatestTask::failed, area_, &QLabel::setText);
}

void Facts::measure(const Scene& scene, const NodeSet& selection) {
    area_->setText(QStringLiteral("…"));
    volume_->setText(QStringLiteral("…"));
    if (selection.empty()) {
        measuring_.cancel();
        return;
    }
    measuring_.start([=, this](Progress& progress) -> LatestTask::Finish {
        return [this, bulk = Bulk::of(scene, objectsIn(scene, selection), progress)] {
            area_->setText(bulk.areaText());
            volume_->setText(bulk.volumeText());
        };
    });
}

void Facts::display(const Summary& summary, const Unit& unit) {
    const bool onMap = summary.axes == Field::Map;
    heading_->setText((onMap ? tr("Bounds on the map, in %1") : tr("Bounds, in %1")).arg(unit.symbol));
    for (int axis = 0; axis < 3; ++axis) {
        axes_.at(axis)->setText(onMap ? std::array{tr("E"), tr("N"), tr("H")}.at(axis) : QString(QChar('X' + axis)));
    }
    const std::array figures{summary.bounds.size(), summary.bounds.min, summary.bounds.max};
    for (std::size_t i = 0; i < figures.size(); ++i) {
        for (int axis = 0; axis < 3; ++axis) {
            bounds_.at(i).at(axis)->setText(summary.bounds.empty() ? QString()
                                                                   : *lengthText(figures.at(i)[axis], unit));
        }
    }
    triangles_->setText(formatCount(summary.triangles));
    components_->setText(tr("With %1.").arg(summary.components.join(", ")));
    components_->setVisible(!summary.components.empty());
}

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
