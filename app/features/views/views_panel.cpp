#include "app/features/views/views_panel.h"

#include "app/features/workspace.h"
#include "app/ui/fields.h"
#include "app/ui/theme.h"
#include "core/operations/sets_and_views.h"

#include <QGridLayout>

namespace lariat {

ViewsPanel::ViewsPanel(Editor& editor)
    : Panel(editor, {"views", tr("Views"), Right}), name_(new QLineEdit),
      remove_(new QPushButton(theme::icon("delete"), {})), list_(new QListWidget),
      empty_(placeholder(
          tr("No views yet.\n\nA view keeps the camera, the section and what is hidden, in the document."))) {
    auto* keep = new QPushButton(tr("Keep"));
    name_->setPlaceholderText(tr("Name for this view"));
    name_->setToolTip(tr("A view of the same name is replaced"));
    keep->setToolTip(tr("Keep what you see under this name (Enter)"));
    remove_->setToolTip(tr("Remove the view"));
    remove_->setAccessibleName(tr("Remove the view"));
    list_->setToolTip(tr("Click a view, or press Enter, to go to it"));
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(6, 6, 6, 6);
    layout->setSpacing(4);
    layout->addWidget(name_, 0, 0);
    layout->addWidget(keep, 0, 1);
    layout->addWidget(remove_, 0, 2);
    layout->addWidget(list_, 1, 0, 1, 3);
    layout->addWidget(empty_, 1, 0, 1, 3, Qt::AlignTop);
    setFocusProxy(name_);

    const auto go = [this] { editor_.perform(op::ShowView{currentName()}); };
    connect(name_, &QLineEdit::returnPressed, this, &ViewsPanel::keep);
    connect(keep, &QPushButton::clicked, this, &ViewsPanel::keep);
    connect(remove_, &QPushButton::clicked, this, [this] { editor_.perform(op::RemoveView{currentName()}); });
    connect(list_, &QListWidget::itemClicked, this, go);
    connect(list_, &QListWidget::itemActivated, this, go);
    connect(list_, &QListWidget::currentRowChanged, this, [this](int row) { remove_->setEnabled(row >= 0); });
    listViews();
}

void ViewsPanel::follow(const Changes& changes) {
    if (changes.sets) {
        listViews();
    }
}

void ViewsPanel::listViews() {
    list_->clear();
    for (const NamedView& view : editor_.scene().data().views) {
        auto* item =
            new QListWidgetItem(theme::icon(view.section ? "section" : "visible"), displayName(view.name), list_);
        item->setData(Qt::UserRole, QString::fromStdString(view.name));
    }
    empty_->setVisible(list_->count() == 0);
    remove_->setEnabled(false);
}

QString ViewsPanel::currentName() const {
    return list_->currentItem()->data(Qt::UserRole).toString();
}

void ViewsPanel::keep() {
    editor_.perform(op::KeepView{name_->text().trimmed(), editor_.viewState().camera()});
    name_->clear();
}

void Features::views(Workspace& window) {
    ViewsPanel& panel = window.add(new ViewsPanel(window.editor()));
    window.menu("explore")
        .add("views", tr("Save&d Views…"), "Ctrl+Shift+V",
             tr("Keep views with their section and what is hidden, and go back to them"))
        .does([&] { panel.present(); });
}

} // namespace lariat
