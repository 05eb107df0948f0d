#include "app/features/inspector/marker_editor.h"

#include <QColorDialog>

namespace lariat {

MarkerEditor::MarkerEditor(Editor& editor) : editor_(editor), form_(makeForm(this)), heading_(heading({})) {
    using enum op::SetMarker::Setting;
    form_->addRow(heading_);
    addChoice(LightKind, tr("Type"), {{"point", tr("Point")}, {"spot", tr("Spot")}, {"sun", tr("Sun")}});
    addColour();
    addField(Intensity, tr("Intensity"),
             tr("In candela, or for a sun in lux. It lights the export, and not this view"));
    addField(Range, tr("Range"), tr("How far it reaches. 0 is without end"));
    addField(InnerAngle, tr("Inner"), tr("Degrees from its axis up to which it is at full strength"));
    addField(OuterAngle, tr("Outer"), tr("Degrees from its axis at which it ends"));
    addChoice(Lens, tr("Lens"), {{"perspective", tr("Perspective")}, {"orthographic", tr("Orthographic")}});
    addField(Fov, tr("Angle"), tr("Its field of view from top to bottom, in degrees"));
    addField(Height, tr("Height"), tr("Of what it sees"));
    addField(Near, tr("Near"), tr("What is nearer is cut off"));
    addField(Far, tr("Far"), tr("What is farther is cut off. 0 is without end"));
}

void MarkerEditor::addRow(Setting setting, const QString& label, Row row) {
    row.field->setObjectName(QStringLiteral("marker%1").arg(setting));
    addFormRow(*form_, label, row.field);
    rows_.emplace(setting, std::move(row));
}

void MarkerEditor::addField(Setting setting, const QString& label, const QString& tip) {
    auto* field = new TextField(
        tip, [this, setting](const QString& text) { editor_.performOnShown(op::SetMarker{setting, text}); });
    addRow(setting, label, {field, [field](const std::optional<QString>& value) { field->showValue(value); }});
}

void MarkerEditor::addChoice(Setting setting, const QString& label,
                             const std::vector<std::pair<QString, QString>>& choices) {
    auto* list = new QComboBox;
    list->setToolTip(label);
    list->setPlaceholderText(tr("mixed"));
    for (const auto& [word, title] : choices) {
        list->addItem(title, word);
    }
    connect(list, &QComboBox::activated, this,
            [=, this] { editor_.performOnShown(op::SetMarker{setting, list->currentData().toString()}); });
    addRow(setting, label, {list, [list](const std::optional<QString>& word) {
                                list->setCurrentIndex(list->findData(word.value_or(QString())));
                            }});
}

void MarkerEditor::addColour() {
    auto* button = new QPushButton;
    button->setToolTip(tr("Choose the colour of the light"));
    connect(button, &QPushButton::clicked, this, [this, button] {
        editor_.inTurn([this, button] { // so that no job changes the selection under the dialog
            if (const QColor colour = QColorDialog::getColor(QColor(button->text()), this, tr("Colour of the Light"));
                colour.isValid()) {
                editor_.perform(op::SetMarker{op::SetMarker::Colour, colour.name()});
            }
        });
    });
    const auto show = [button](const std::optional<QString>& name) {
        button->setText(name.value_or(tr("mixed")));
        button->setIcon(name ? swatchOf(QColor(*name)) : QIcon());
    };
    addRow(op::SetMarker::Colour, tr("Colour"), {button, show});
}

void MarkerEditor::addButton(QAction* lookThrough) {
    form_->addRow(look_ = buttonFor(lookThrough, tr("Look Through It")));
    look_->setFocusPolicy(Qt::TabFocus);
}

void MarkerEditor::display(const Summary& summary) {
    const auto& values = summary.markerSettings;
    setVisible(!values.empty());
    const bool hasCamera = values.contains(op::SetMarker::Lens);
    const bool hasLight = values.contains(op::SetMarker::LightKind);
    heading_->setText(hasCamera ? (hasLight ? tr("Lights and Cameras") : tr("Camera")) : tr("Light"));
    for (const auto& [setting, row] : rows_) {
        form_->setRowVisible(row.field, values.contains(setting));
        if (values.contains(setting)) {
            row.show(values.at(setting));
        }
    }
    if (look_ != nullptr) {
        form_->setRowVisible(look_, hasCamera);
    }
}

} // namespace lariat
