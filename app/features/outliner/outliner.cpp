#include "app/features/outliner/outliner.h"

#include "app/features/workspace.h"
#include "app/ui/fields.h"
#include "app/ui/theme.h"
#include "core/scene/identity.h"

#include <QBoxLayout>
#include <QGuiApplication>
#include <QPushButton>

namespace lariat {
namespace {

/// Only IFC has classes, types and systems. A sample of the nodes tells.
bool holdsIfc(const Scene& scene) {
    const std::span<const NodeId> nodes = scene.order();
    for (std::size_t i = 0; i < nodes.size(); i += 1 + nodes.size() / 1000) {
        if (!ifcClassOf(scene, nodes[i]).empty()) {
            return true;
        }
    }
    return false;
}

} // namespace

Outliner::Outliner(Editor& editor)
    : Panel(editor, {"outliner", tr("Outliner"), UpperLeft, "Alt+1"}), model_(new OutlinerModel(editor, this)),
      search_(new QueryField(editor, this)), grouping_(new QComboBox(this)),
      view_(new OutlinerView(editor, *model_, this)) {
    search_->setPlaceholderText(tr("Search, or type a query"));
    search_->setToolTip(tr("Text, a pattern with * and ?, or a query such as class = IfcDoor.\nThe down arrow "
                           "lists the words that fit. Enter selects the matches."));
    search_->addAction(theme::icon("search"), QLineEdit::LeadingPosition);
    auto* select = new QPushButton(this);
    select->setToolTip(tr("Select the matches (Enter). Shift adds them, and Ctrl removes them."));
    select->hide();

    grouping_->setAccessibleName(tr("Group by"));
    grouping_->setToolTip(tr("List the objects where they stand, or by what they are"));
    for (const auto& [label, key] : {std::pair(tr("By place"), ""),
                                     {tr("By class"), "class"},
                                     {tr("By type"), "type"},
                                     {tr("By system"), "system"},
                                     {tr("By layer"), "layer"}}) {
        grouping_->addItem(label, QString(key));
    }
    grouping_->hide();
    connect(grouping_, &QComboBox::currentIndexChanged, this,
            [this] { model_->groupBy(grouping_->currentData().toString()); });

    auto* top = new QWidget;
    auto* head = new QVBoxLayout(top);
    head->setContentsMargins(6, 6, 6, 6);
    head->setSpacing(6);
    head->addWidget(search_);
    head->addWidget(select);
    head->addWidget(search_->makeNote());
    head->addWidget(grouping_);
    search_->offerBelow(*top);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(top);
    layout->addWidget(view_, 1);
    setTabOrder(search_, select);
    setTabOrder(select, grouping_);
    setTabOrder(grouping_, view_);

    connect(search_, &QLineEdit::textChanged, model_, &OutlinerModel::setSearch);
    connect(search_, &QLineEdit::returnPressed, select, &QPushButton::click);
    connect(&model_->search(), &LiveSearch::changed, this, [this, select] {
        const LiveSearch& search = model_->search();
        const std::size_t count = search.pending() ? 0 : search.objects().size();
        select->setVisible(!search.text().isEmpty());
        select->setEnabled(count > 0 || search.pending());
        select->setText(search.pending() ? tr("Select")
                        : count > 0      ? tr("Select %1").arg(formatObjects(count))
                                         : tr("No object to select"));
        search_->showOutcome(search);
    });
    connect(select, &QPushButton::clicked, this, [this] {
        model_->search().select(combineFor(QGuiApplication::keyboardModifiers(), false), tr("Select matches"));
        view_->setFocus();
    });
}

void Outliner::follow(const Changes& changes) {
    if (changes.everything) {
        search_->clear();
        grouping_->setCurrentIndex(0);
    }
    if (changes.tree) {
        grouping_->setVisible(model_->isGrouped() || holdsIfc(editor_.scene()));
    }
}

void Features::outliner(Workspace& window) {
    Editor& editor = window.editor();
    Outliner& panel = window.add(new Outliner(editor));
    OutlinerView& rows = panel.view();
    window.onEscape(Workspace::Escapable::RowDrag, [&] { return rows.dragging(); }, [&] { rows.cancelDrag(); });
    QObject::connect(&window, &Workspace::commandsReady, &rows, [&] {
        rows.addActions(window.viewport().actions() +
                        window.commands().list("| reload-model replace relink rename-model"));
    });
    window.menu("rename")
        .add("rename", tr("Rena&me"), "F2", tr("Rename in the outliner"))
        .when([&] { return !editor.selection().empty() || rows.hasFocus(); })
        .doesInTurn([&] {
            panel.present();
            rows.rename();
        });
    window.menu("find")
        .add("search-outliner", tr("Search the &Outliner"), "Ctrl+F",
             tr("Filter the outliner by name, property or query"))
        .does([&] {
            panel.present();
            panel.search().setFocus();
            panel.search().selectAll();
        });
}

} // namespace lariat
