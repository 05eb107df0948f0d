#include "app/inspector/facts.h"

#include "app/editor/editor.h"
#include "app/widgets/fields.h"
#include "app/widgets/theme.h"
#include "core/base/units.h"

#include <QFormLayout>

namespace lariat {

Facts::Facts() : triangles_(plainLabel()), propertiesHeading_(heading(tr("Properties"))), properties_(plainLabel()) {
    QFormLayout* form = makeForm(this);
    form->addRow(heading(tr("Bounds, in metres")));
    const std::array names{tr("Size"), tr("From"), tr("To")};
    for (std::size_t i = 0; i < bounds_.size(); ++i) {
        auto* row = new QHBoxLayout;
        row->setSpacing(3);
        for (QLabel*& label : bounds_.at(i)) {
            label = plainLabel();
            label->setWordWrap(false);
            label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
            row->addWidget(label, 1);
        }
        addFormRow(*form, names.at(i), row);
    }
    triangles_->setWordWrap(false);
    addFormRow(*form, tr("Triangles"), triangles_);
    form->addRow(propertiesHeading_);
    form->addRow(properties_);
    properties_->setTextFormat(Qt::RichText);
    properties_->setAlignment(Qt::AlignTop);
}

void Facts::display(const Summary& summary, std::span<const Property> properties) {
    constexpr std::size_t mostListed = 500;
    const std::array figures{summary.bounds.size(), summary.bounds.min, summary.bounds.max};
    for (std::size_t i = 0; i < figures.size(); ++i) {
        for (int axis = 0; axis < 3; ++axis) {
            QLabel* label = bounds_.at(i).at(axis);
            label->setText(summary.bounds.empty() ? QString() : *numberText(figures.at(i)[axis]));
            label->setToolTip(label->text()); // a survey coordinate may not fit
        }
    }
    triangles_->setText(formatCount(summary.triangles));

    QStringList lines;
    for (const Property& property : properties.first(std::min(properties.size(), mostListed))) {
        lines << QStringLiteral("<font color='%1'>%2</font>&ensp; %3")
                     .arg(theme::dimText.name(), displayName(property.key).toHtmlEscaped(),
                          displayName(property.value).toHtmlEscaped());
    }
    properties_->setText(lines.join("<br>"));
    properties_->setVisible(!lines.isEmpty());
    propertiesHeading_->setVisible(!lines.isEmpty());
}

} // namespace lariat
