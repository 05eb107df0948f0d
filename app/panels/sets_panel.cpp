#include "app/panels/sets_panel.h"

#include "app/widgets/fields.h"
#include "app/widgets/theme.h"
#include "core/base/units.h"
#include "core/operations/arranging.h"
#include "core/scene/hierarchy.h"

#include <QGridLayout>
#include <QGuiApplication>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

namespace lariat {

SetsPanel::SetsPanel(Editor& editor, QWidget* parent)
    : QWidget(parent), editor_(editor), name_(new QLineEdit), keep_(new QPushButton(tr("Keep"))),
      remove_(new QPushButton(theme::icon("delete"), {})), list_(new QListWidget),
      empty_(placeholder(tr("No sets yet.\n\nA set keeps a selection under a name, in the document."))) {
    name_->setPlaceholderText(tr("Name for the selection"));
    name_->setToolTip(tr("A set of the same name is replaced"));
    keep_->setToolTip(tr("Keep the selection under this name (Enter)"));
    remove_->setToolTip(tr("Remove the set. Its objects stay."));
    remove_->setAccessibleName(tr("Remove the set"));
    list_->setToolTip(tr("Click a set, or press Enter, to select it. Shift adds it, and Ctrl removes it."));
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(6, 6, 6, 6);
    layout->setSpacing(4);
    layout->addWidget(name_, 0, 0);
    layout->addWidget(keep_, 0, 1);
    layout->addWidget(remove_, 0, 2);
    layout->addWidget(list_, 1, 0, 1, 3);
    layout->addWidget(empty_, 1, 0, 1, 3, Qt::AlignTop);
    setFocusProxy(name_);

    connect(name_, &QLineEdit::returnPressed, keep_, &QPushButton::click);
    connect(keep_, &QPushButton::clicked, this, &SetsPanel::keep);
    connect(remove_, &QPushButton::clicked, this, [this] {
        editor_.perform(
            op::RemoveSet{QString::fromStdString(editor_.scene().data().sets.at(list_->currentRow()).name)});
    });
    connect(list_, &QListWidget::itemClicked, this, &SetsPanel::selectCurrent);
    connect(list_, &QListWidget::itemActivated, this, &SetsPanel::selectCurrent);
    connect(list_, &QListWidget::currentRowChanged, this, &SetsPanel::updateButtons);
    connect(&editor, &Editor::changed, this, [this](const Changes& changes) {
        if (changes.sets || changes.tree) {
            listSets();
        }
        updateButtons();
    });
    updateButtons();
}

void SetsPanel::listSets() {
    empty_->setVisible(editor_.scene().data().sets.empty());
    list_->clear();
    for (const SelectionSet& set : editor_.scene().data().sets) {
        list_->addItem(
            tr("%1  (%2)").arg(displayName(set.name), formatObjects(objectsIn(editor_.scene(), set.nodes).size())));
    }
}

void SetsPanel::updateButtons() {
    keep_->setEnabled(!editor_.selection().empty());
    remove_->setEnabled(list_->currentRow() >= 0);
}

void SetsPanel::keep() {
    editor_.performOnShown(op::KeepSet{name_->text().trimmed()});
    name_->clear();
}

void SetsPanel::selectCurrent() {
    const SelectionSet& set = editor_.scene().data().sets.at(list_->currentRow());
    editor_.select(set.nodes, combineFor(QGuiApplication::keyboardModifiers(), false),
                   tr("Select %1").arg(displayName(set.name)));
}

} // namespace lariat
