#include "app/inspector/inspector.h"

#include "core/base/units.h"
#include "core/edit/structure.h"
#include "core/edit/transforms.h"
#include "core/scene/hierarchy.h"
#include "core/scene/measure.h"

#include <QFormLayout>

namespace lariat {
namespace {

QString pointText(const Vec3& point) {
    return QStringList{*numberText(point.x), *numberText(point.y), *numberText(point.z)}.join("   ");
}

bool quickToSummarize(const Scene& scene, const NodeSet& selection) {
    const NodeSet all = withDescendants(scene, selection);
    return all.size() < 5000 && countTriangles(scene, all) < 2'000'000;
}

} // namespace

Inspector::Inspector(Editor& editor, QWidget* parent)
    : QScrollArea(parent), editor_(editor),
      empty_(plainLabel(tr("Nothing is selected.\n\nClick an object, or drag across several."))),
      shear_(plainLabel(tr("It is also sheared. Edits keep that."))), size_(plainLabel()), lowest_(plainLabel()),
      highest_(plainLabel()), triangles_(plainLabel()), nodeForm_(makeNodeForm()),
      materials_(new MaterialEditor(editor)), propertyForm_(new QWidget), properties_(plainLabel()) {
    empty_->setAlignment(Qt::AlignCenter);
    empty_->setMargin(24);
    empty_->setEnabled(false);
    QFormLayout* form = makeForm(propertyForm_);
    form->addRow(heading(tr("Properties")));
    form->addRow(properties_);

    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget* part : std::initializer_list<QWidget*>{empty_, nodeForm_, materials_, propertyForm_}) {
        layout->addWidget(part);
    }
    layout->addStretch();
    setWidget(page);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusProxy(name_);
    pool_.setMaxThreadCount(1);
    connect(&editor.document(), &Document::changed, this, &Inspector::refresh);
    refresh();
}

Inspector::~Inspector() {
    pool_.clear();
    pool_.waitForDone();
}

QWidget* Inspector::makeNodeForm() {
    auto* panel = new QWidget;
    QFormLayout* form = makeForm(panel);
    name_ = new TextField(tr("Name (F2)"), [this](const QString& text) {
        editor_.perform([name = text.toStdString()](const Scene& scene, const NodeSet& selection) {
            return renameNodes(scene, selection, name);
        });
    });
    form->addRow(tr("Name"), name_);
    const std::array names{tr("Position"), tr("Rotation"), tr("Scale")};
    const std::array tips{tr("Position %1 within the group, in metres or with a unit"),
                          tr("Rotation about %1, in degrees"), tr("Scale along %1")};
    for (const Field::Kind kind : {Field::Position, Field::Rotation, Field::Scale}) {
        auto* row = new QHBoxLayout;
        row->setSpacing(3);
        for (int axis = 0; axis < 3; ++axis) {
            TextField* field =
                numberField(tips.at(kind).arg(QChar('X' + axis)), kind == Field::Position, [=, this](double value) {
                    editor_.perform([=](const Scene& scene, const NodeSet& selection) {
                        return setField(scene, selection, {kind, axis}, value);
                    });
                });
            field->setProperty("axis", axis);
            field->setObjectName(QStringLiteral("field-%1-%2").arg(kind).arg(axis));
            row->addWidget(fields_.at(kind).at(axis) = field);
        }
        form->addRow(names.at(kind), row);
    }
    form->addRow(shear_);
    form->addRow(heading(tr("Bounds")));
    form->addRow(tr("Size"), size_);
    form->addRow(tr("From"), lowest_);
    form->addRow(tr("To"), highest_);
    form->addRow(tr("Triangles"), triangles_);
    return panel;
}

void Inspector::refresh() {
    ++request_;
    pool_.clear();
    if (quickToSummarize(editor_.scene(), editor_.selection())) {
        display(summarize(editor_.scene(), editor_.selection()));
        return;
    }
    pool_.start([this, request = request_, scene = editor_.scene(), selection = editor_.selection()] {
        QMetaObject::invokeMethod(this, [this, request, summary = summarize(scene, selection)] {
            if (request == request_) {
                display(summary);
            }
        });
    });
}

void Inspector::display(const Summary& summary) {
    empty_->setVisible(summary.nodes == 0);
    nodeForm_->setVisible(summary.nodes > 0);
    name_->showValue(summary.name ? std::optional(QString::fromStdString(*summary.name)) : std::nullopt);
    for (int i = 0; i < 9; ++i) {
        fields_.at(i / 3).at(i % 3)->showValue(numberText(summary.fields.at(i / 3).at(i % 3)));
    }
    shear_->setVisible(summary.sheared && summary.nodes == 1);
    size_->setText(formatSize(summary.bounds));
    lowest_->setText(summary.bounds.empty() ? QString() : pointText(summary.bounds.min));
    highest_->setText(summary.bounds.empty() ? QString() : pointText(summary.bounds.max));
    triangles_->setText(formatCount(summary.triangles));
    materials_->showMaterials(summary.materials);

    QStringList lines;
    for (const Property& property :
         summary.nodes == 1 ? editor_.scene().properties(summary.first) : std::span<const Property>()) {
        lines << displayName(property.key) + ": " + displayName(property.value);
    }
    properties_->setText(lines.mid(0, 500).join('\n'));
    propertyForm_->setVisible(!lines.isEmpty());
}

} // namespace lariat
