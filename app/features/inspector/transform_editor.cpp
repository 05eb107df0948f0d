#include "app/features/inspector/transform_editor.h"

#include "core/operations/naming.h"

#include <QCheckBox>

namespace lariat {

TransformEditor::TransformEditor(Editor& editor)
    : editor_(editor),
      name_(new TextField(tr("Name"), [&editor](const QString& text) { editor.performOnShown(op::Rename{text}); })),
      shear_(plainLabel(tr("It is also sheared. Edits keep that."))) {
    QFormLayout* form = makeForm(this);
    addFormRow(*form, tr("Name"), name_);
    addRow(*form, Field::WorldPosition, tr("Position"),
           tr("%1 of its pivot in the world. A unit or a sum may be typed."));
    form->addRow(heading(tr("Along its group's axes")));
    addRow(*form, Field::Position, tr("Offset"), tr("%1 from the group's pivot"));
    addRow(*form, Field::Rotation, tr("Rotation"), tr("Rotation about %1, in degrees"));
    addRow(*form, Field::Scale, tr("Scale"), tr("Scale along %1"));

    auto* link = new QCheckBox(tr("Keep proportions"));
    link->setObjectName("linkScale");
    link->setToolTip(tr("A scale that is typed for one axis takes the other two along"));
    link->setChecked(editor.settings().linkedScale);
    connect(link, &QCheckBox::toggled, this, [&editor](bool linked) { editor.set(&Settings::linkedScale, linked); });
    addFormRow(*form, {}, link);
    form->addRow(shear_);
}

void TransformEditor::addRow(QFormLayout& form, Field::Kind kind, const QString& title, const QString& tip) {
    Row& row = rows_.at(kind) = {title, nullptr, new QBoxLayout(QBoxLayout::LeftToRight)};
    row.layout->setSpacing(3);
    for (int axis = 0; axis < 3; ++axis) {
        const Field field{kind, axis};
        const auto commit = [this, field](double value) { editor_.performOnShown(setting(field, value)); };
        const QString ownTip = tip.arg(QChar('X' + axis));
        TextField* input = field.isLength() ? lengthField(
                                                  ownTip, [this, kind] { return unitOf(kind); }, commit)
                                            : numberField(ownTip, commit);
        input->setProperty("axis", axis);
        input->setObjectName(QStringLiteral("field-%1-%2").arg(kind).arg(axis));
        row.layout->addWidget(row.fields.at(axis) = input);
    }
    addFormRow(form, title, row.layout);
    row.label = qobject_cast<QLabel*>(form.labelForField(row.layout));
}

Unit TransformEditor::unitOf(Field::Kind kind) const {
    return axes_ == Field::Map && kind == Field::WorldPosition ? units.front() : editor_.viewState().unit();
}

Operation TransformEditor::setting(Field field, double value) const {
    if (field.kind == Field::WorldPosition && axes_ != Field::Map) { // a recipe has the world's axes
        const SceneFrame& frame = editor_.scene().frame();
        const int axis = frame.axisAlong(field.axis);
        return op::SetField{{field.kind, axis}, frame.axes()[field.axis][axis] * value + 0.0};
    }
    const bool isStored =
        axes_ == Field::YUp && std::ranges::all_of(editor_.scene().data().models, [](const Model& model) {
            return model.up == UpAxis::Y && model.unit == 1;
        });
    return op::SetField{field, value, field.kind == Field::Scale && editor_.settings().linkedScale,
                        isStored ? Field::Stored : axes_};
}

void TransformEditor::display(const Summary& summary) {
    axes_ = summary.axes;
    name_->showValue(summary.name ? std::optional(QString::fromStdString(*summary.name)) : std::nullopt);
    for (int kind = 0; kind < Field::KindCount; ++kind) {
        const Row& row = rows_.at(kind);
        const bool isLength = Field{static_cast<Field::Kind>(kind), 0}.isLength();
        const Unit unit = unitOf(static_cast<Field::Kind>(kind));
        const QString title = kind == Field::WorldPosition && axes_ == Field::Map ? tr("E, N, H") : row.title;
        row.label->setText(isLength ? tr("%1, %2").arg(title, unit.symbol) : title);
        for (int axis = 0; axis < 3; ++axis) {
            const std::optional<double>& value = summary.fields.at(kind).at(axis);
            row.fields.at(axis)->showValue(isLength ? lengthText(value, unit) : numberText(value));
        }
    }
    shear_->setVisible(summary.sheared && summary.nodes == 1);
    fitRows();
}

void TransformEditor::resizeEvent(QResizeEvent* /*event*/) {
    fitRows();
}

void TransformEditor::fitRows() {
    constexpr int padding = 12;
    const int room = name_->width() / 3 - padding;
    for (const Row& row : rows_) {
        const bool fits = std::ranges::all_of(row.fields, [&](const TextField* field) {
            // Decimals that are cut off do no harm in a small number.
            const QString text = field->text();
            return text.section('.', 0, 0).size() < 5 || fontMetrics().horizontalAdvance(text) <= room;
        });
        row.layout->setDirection(fits ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    }
}

} // namespace lariat
