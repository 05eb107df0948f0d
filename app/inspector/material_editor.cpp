#include "app/inspector/material_editor.h"

#include "app/dialogs/operation_dialog.h"
#include "app/widgets/swatch.h"
#include "core/operations/addresses.h"
#include "core/operations/words.h"

#include <QColorDialog>
#include <QComboBox>
#include <QFormLayout>
#include <QMenu>
#include <QPushButton>

namespace lariat {
namespace {

constexpr int mostListed = 1000;

} // namespace

MaterialEditor::MaterialEditor(Editor& editor) : editor_(editor), list_(new QComboBox), colour_(new QPushButton) {
    const auto fraction = [this](const QString& tip, op::EditMaterial::Aspect aspect) {
        return numberField(tip, false,
                           [this, aspect](double value) { change(aspect, writeNumber(std::clamp(value, 0.0, 1.0))); });
    };
    name_ =
        new TextField(tr("The material's name"), [this](const QString& text) { change(op::EditMaterial::Name, text); });
    opacity_ = fraction(tr("Opacity, from 0 to 1"), op::EditMaterial::Opacity);
    metallic_ = fraction(tr("How metallic it is, from 0 to 1"), op::EditMaterial::Metallic);
    roughness_ = fraction(tr("Roughness, from 0 to 1"), op::EditMaterial::Roughness);
    opacity_->setObjectName("opacity");
    list_->setToolTip(tr("The selection's materials. An edit shows wherever the material is used."));
    list_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    colour_->setToolTip(tr("Choose the base colour"));
    auto* assign = new QPushButton(tr("Assign…"));
    assign->setObjectName("assign");
    assign->setToolTip(tr("Give the selection alone another material, or a new one"));

    auto* choice = new QHBoxLayout;
    choice->setSpacing(4);
    choice->addWidget(list_, 1);
    choice->addWidget(assign);
    QFormLayout* form = makeForm(this);
    form->addRow(heading(tr("Material")));
    form->addRow(choice);
    addFormRow(*form, tr("Name"), name_);
    addFormRow(*form, tr("Colour"), colour_);
    addFormRow(*form, tr("Opacity"), opacity_);
    addFormRow(*form, tr("Metallic"), metallic_);
    addFormRow(*form, tr("Roughness"), roughness_);
    connect(&editor, &Editor::changed, this, [this](const Changes& changes) {
        if (changes.renumbering) {
            renumberItems(*list_, [&](MaterialId id) { return changes.renumbering->material(id); });
        }
    });
    connect(list_, &QComboBox::activated, this, &MaterialEditor::showCurrent);
    connect(colour_, &QPushButton::clicked, this, &MaterialEditor::chooseColour);
    connect(assign, &QPushButton::clicked, this, &MaterialEditor::chooseMaterial);
}

MaterialId MaterialEditor::current() const {
    const MaterialId id = list_->currentIndex() < 0 ? none : list_->currentData().toUInt();
    return id < editor_.scene().data().materials.size() ? id : none;
}

void MaterialEditor::showMaterials(const IdSet& materials) {
    const MaterialId before = current();
    list_->clear();
    for (const MaterialId id : materials) {
        if (list_->count() < mostListed) {
            list_->addItem(swatchOf(editor_.scene().material(id)), displayName(editor_.scene().material(id).name), id);
        }
    }
    list_->setCurrentIndex(std::max(0, list_->findData(before)));
    setVisible(!materials.empty());
    showCurrent();
}

void MaterialEditor::showCurrent() {
    if (current() == none) {
        return;
    }
    const Material& material = editor_.scene().material(current());
    name_->showValue(QString::fromStdString(material.name));
    colour_->setIcon(swatchOf(material));
    colour_->setText(' ' + colourOf(material).name() +
                     (material.textures[Material::BaseColour].image ? tr(" × texture") : QString()));
    opacity_->showValue(numberText(material.opacity()));
    metallic_->showValue(numberText(material.metallic));
    roughness_->showValue(numberText(material.roughness));
}

void MaterialEditor::perform(const Operation& operation) {
    if (editor_.faces().empty()) {
        editor_.performOnShown(operation);
    } else {
        operation.kind().takesFaces ? performAskingAboutCopies(*window(), editor_, operation)
                                    : editor_.perform(operation);
    }
    editor_.inTurn([&editor = editor_] { editor.feedback().setTinted(false); });
}

void MaterialEditor::change(op::EditMaterial::Aspect aspect, const QString& value) {
    if (const MaterialId id = current(); id != none) {
        perform(op::EditMaterial{addressOfMaterial(editor_.scene(), id), aspect, value});
    }
}

void MaterialEditor::chooseColour() {
    const QColor chosen = current() == none ? QColor()
                                            : QColorDialog::getColor(colourOf(editor_.scene().material(current())),
                                                                     this, tr("Base Colour"));
    if (chosen.isValid()) {
        change(op::EditMaterial::Colour, chosen.name());
    }
}

void MaterialEditor::chooseMaterial() {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    connect(&editor_, &Editor::changed, menu, &QMenu::close);
    const auto& materials = editor_.scene().data().materials;
    const op::NewMaterial fresh{tr("Material %1").arg(materials.size() + 1),
                                current() == none ? QString() : addressOfMaterial(editor_.scene(), current())};
    menu->addAction(tr("New material"), this, [this, fresh] { perform(fresh); });
    menu->addSeparator();
    for (MaterialId id = 0; id < materials.size() && menu->actions().size() < mostListed; ++id) {
        if (!materials[id].removed) {
            menu->addAction(swatchOf(materials[id]), displayName(materials[id].name).replace('&', "&&"), this,
                            [this, id] { perform(op::AssignMaterial{addressOfMaterial(editor_.scene(), id)}); });
        }
    }
    menu->popup(list_->mapToGlobal(QPoint(0, list_->height())));
}

} // namespace lariat
