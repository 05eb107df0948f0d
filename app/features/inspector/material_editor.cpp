#include "app/features/inspector/material_editor.h"

#include "app/ui/operation_dialog.h"
#include "core/operations/addresses.h"
#include "core/operations/words.h"

#include <QColorDialog>
#include <QMenu>

namespace lariat {
namespace {

constexpr int mostListed = 1000;

} // namespace

MaterialEditor::MaterialEditor(Editor& editor)
    : editor_(editor), list_(new QComboBox), others_(new QCheckBox), colour_(new QPushButton) {
    const auto fraction = [this](const QString& tip, op::EditMaterial::Aspect aspect) {
        return numberField(
            tip, [this, aspect](double value) { perform(painting(aspect, writeNumber(std::clamp(value, 0.0, 1.0)))); });
    };
    name_ = new TextField(tr("The material's name"), [this](const QString& text) {
        if (current() != none) {
            perform(op::EditMaterial{addressOfMaterial(editor_.scene(), current()), op::EditMaterial::Name, text});
        }
    });
    opacity_ = fraction(tr("Opacity, from 0 to 1"), op::EditMaterial::Opacity);
    metallic_ = fraction(tr("How metallic it is, from 0 to 1"), op::EditMaterial::Metallic);
    roughness_ = fraction(tr("Roughness, from 0 to 1"), op::EditMaterial::Roughness);
    opacity_->setObjectName("opacity");
    list_->setToolTip(tr("The selection's materials"));
    others_->setObjectName("otherUsers");
    others_->setToolTip(
        tr("Edit the material itself. Otherwise the selection gets a copy of it, and the others stay as they are."));
    others_->hide();
    list_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    colour_->setObjectName("colour");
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
    form->addRow(others_);
    connect(&editor, &Editor::changed, this, [this](const Changes& changes) {
        if (changes.selection) {
            others_->setChecked(false);
        }
        if (changes.everything || changes.selection) {
            list_->clear();
        }
        if (changes.renumbering) {
            renumberItems(*list_, [&](MaterialId id) { return changes.renumbering->material(id); });
        }
    });
    connect(list_, &QComboBox::activated, this, &MaterialEditor::showCurrent);
    // In turn, so that no job changes the selection under the dialog.
    connect(colour_, &QPushButton::clicked, this, [this] { editor_.inTurn([this] { chooseColour(); }); });
    connect(assign, &QPushButton::clicked, this, &MaterialEditor::chooseMaterial);
}

MaterialId MaterialEditor::current() const {
    const MaterialId id = list_->currentIndex() < 0 ? none : list_->currentData().toUInt();
    return id < editor_.scene().data().materials.size() ? id : none;
}

IdSet MaterialEditor::chosen() const {
    return current() != none ? IdSet{current()} : materials_;
}

void MaterialEditor::showMaterials(const IdSet& materials) {
    // An edit may have put a copy in the place of the one that was chosen.
    const IdSet fresh = materials - std::exchange(materials_, materials);
    const MaterialId before =
        current() == none || materials.contains(current()) || fresh.empty() ? current() : *fresh.begin();
    list_->clear();
    if (materials.size() > 1 && editor_.faces().empty()) {
        list_->addItem(tr("Mixed: %1 materials").arg(formatCount(materials.size())), none);
    }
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
    const IdSet materials = chosen();
    if (materials.empty()) {
        return;
    }
    const Material& first = editor_.scene().material(*materials.begin());
    const auto common = [&](const auto& aspect) {
        const bool agree = std::ranges::all_of(materials, [&](MaterialId id) {
            return std::invoke(aspect, editor_.scene().material(id)) == std::invoke(aspect, first);
        });
        return agree ? std::optional(std::invoke(aspect, first)) : std::nullopt;
    };
    name_->setEnabled(current() != none);
    name_->showValue(current() != none ? std::optional(QString::fromStdString(first.name)) : std::nullopt);
    const std::optional<QColor> colour = common(colourOf);
    const bool textured = current() != none && first.textures[Material::BaseColour].image;
    colour_->setIcon(colour ? swatchOf(first) : QIcon());
    colour_->setText(colour ? ' ' + colour->name() + (textured ? tr(" × texture") : QString()) : tr("mixed"));
    opacity_->showValue(numberText(common(&Material::opacity)));
    metallic_->showValue(numberText(common(&Material::metallic)));
    roughness_->showValue(numberText(common(&Material::roughness)));
    countOthers();
}

void MaterialEditor::countOthers() {
    counting_.start([this, scene = editor_.scene(), selection = editor_.selection(), materials = chosen()](Progress&) {
        return [this, count = usersOf(scene, scene.objects() - selection - scene.locked(), materials).size()] {
            others_->setText(editor_.faces().empty() ? tr("Apply to all that use it (%1 more)").arg(formatCount(count))
                                                     : tr("Apply to all faces that use it"));
            others_->setVisible(count > 0);
        };
    });
}

void MaterialEditor::perform(const Operation& operation) {
    if (editor_.faces().empty()) {
        editor_.performOnShown(operation);
    } else {
        if (operation.kind().takesFaces) {
            performAskingAboutCopies(*window(), editor_, operation);
        } else {
            editor_.perform(operation);
        }
    }
    editor_.inTurn([&editor = editor_] { editor.highlights().setTinted(false); });
}

op::Paint MaterialEditor::painting(op::EditMaterial::Aspect aspect, const QString& value) const {
    const bool oneOfSeveral = current() != none && materials_.size() > 1;
    return {aspect, value, others_->isChecked() ? op::Paint::Everywhere : op::Paint::Selection,
            oneOfSeveral ? addressOfMaterial(editor_.scene(), current()) : QString()};
}

void MaterialEditor::chooseColour() {
    if (chosen().empty()) {
        return;
    }
    AppearanceOverride each(editor_.highlights());
    QColorDialog dialog(colourOf(editor_.scene().material(*chosen().begin())), this);
    dialog.setWindowTitle(tr("Base Colour"));
    connect(&dialog, &QColorDialog::currentColorChanged, this, [&](const QColor& colour) {
        previewing_.follow([&each, paint = painting(op::EditMaterial::Colour, colour.name()), index = editor_.index(),
                            nodes = editor_.selection(), faces = editor_.faces(),
                            materials = chosen()](Progress& progress) {
            Edit edit = paint.run({index, nodes, progress, faces});
            const auto after = std::make_shared<SceneIndex>(index);
            after->swap(edit.patch);
            const NodeSet users = usersOf(
                index.scene(), paint.reach == op::Paint::Everywhere ? index.scene().objects() : nodes | faces.objects(),
                materials);
            return [&each, after, users] { each.show({.standIn = Appearance::StandIn{after, users}}); };
        });
    });
    editor_.highlights().setTinted(false);
    const bool accepted = dialog.exec() == QDialog::Accepted;
    previewing_.cancel();
    if (accepted) {
        perform(painting(op::EditMaterial::Colour, dialog.selectedColor().name()));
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
