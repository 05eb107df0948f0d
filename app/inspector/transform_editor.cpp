#include "app/inspector/transform_editor.h"

#include "core/operations/arranging.h"
#include "core/operations/placing.h"

#include <QFormLayout>

namespace lariat {

TransformEditor::TransformEditor(Editor& editor)
    : name_(
          new TextField(tr("Name (F2)"), [&editor](const QString& text) { editor.performOnShown(op::Rename{text}); })),
      shear_(plainLabel(tr("It is also sheared. Edits keep that."))) {
    QFormLayout* form = makeForm(this);
    addFormRow(*form, tr("Name"), name_);
    addFormRow(*form, tr("Position"),
               makeRow(editor, Field::WorldPosition,
                       tr("%1 in the world, in metres or with a unit.\nShift+W moves the selection by a distance.")));
    form->addRow(heading(tr("Along its group's axes")));
    addFormRow(*form, tr("Offset"), makeRow(editor, Field::Position, tr("%1 from the group's origin")));
    addFormRow(*form, tr("Rotation"), makeRow(editor, Field::Rotation, tr("Rotation about %1, in degrees")));
    addFormRow(*form, tr("Scale"), makeRow(editor, Field::Scale, tr("Scale along %1")));
    form->addRow(shear_);
}

QLayout* TransformEditor::makeRow(Editor& editor, Field::Kind kind, const QString& tip) {
    auto* row = new QHBoxLayout;
    row->setSpacing(3);
    for (int axis = 0; axis < 3; ++axis) {
        const bool isLength = kind == Field::Position || kind == Field::WorldPosition;
        TextField* field = numberField(tip.arg(QChar('X' + axis)), isLength, [=, &editor](double value) {
            editor.performOnShown(op::SetField{{kind, axis}, value});
        });
        field->setProperty("axis", axis);
        field->setObjectName(QStringLiteral("field-%1-%2").arg(kind).arg(axis));
        row->addWidget(fields_.at(kind).at(axis) = field);
    }
    return row;
}

void TransformEditor::display(const Summary& summary) {
    name_->showValue(summary.name ? std::optional(QString::fromStdString(*summary.name)) : std::nullopt);
    for (int kind = 0; kind < Field::KindCount; ++kind) {
        for (int axis = 0; axis < 3; ++axis) {
            fields_.at(kind).at(axis)->showValue(numberText(summary.fields.at(kind).at(axis)));
        }
    }
    shear_->setVisible(summary.sheared && summary.nodes == 1);
}

} // namespace lariat
