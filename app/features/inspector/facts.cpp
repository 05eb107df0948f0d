#include "app/features/inspector/facts.h"

#include "app/features/inspector/bulk.h"
#include "app/ui/fields.h"
#include "core/scene/hierarchy.h"

#include <QFormLayout>

namespace lariat {

Facts::Facts() : heading_(heading({})), triangles_(plainLabel()), area_(plainLabel()), volume_(plainLabel()) {
    QFormLayout* form = makeForm(this);
    form->addRow(heading_);
    auto* table = new QGridLayout;
    table->setHorizontalSpacing(10);
    table->setVerticalSpacing(2);
    const std::array names{tr("Size"), tr("From"), tr("To")};
    for (int i = 0; i < 3; ++i) {
        auto* axis = new QLabel(QChar('X' + i));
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
    heading_->setText(tr("Bounds, in %1").arg(unit.symbol));
    const std::array figures{summary.bounds.size(), summary.bounds.min, summary.bounds.max};
    for (std::size_t i = 0; i < figures.size(); ++i) {
        for (int axis = 0; axis < 3; ++axis) {
            bounds_.at(i).at(axis)->setText(summary.bounds.empty() ? QString()
                                                                   : *lengthText(figures.at(i)[axis], unit));
        }
    }
    triangles_->setText(formatCount(summary.triangles));
}

} // namespace lariat
