#include "app/features/sets/sets_panel.h"

#include "app/features/workspace.h"
#include "app/ui/fields.h"
#include "app/ui/theme.h"
#include "core/operations/selection.h"
#include "core/operations/sets_and_views.h"
#include "core/operations/states.h"
#include "core/query/evaluate.h"
#include "core/scene/hierarchy.h"

#include <QAction>
#include <QGridLayout>
#include <QGuiApplication>

namespace lariat {
namespace {

QString rowOfSet(const SelectionSet& set, const QString& count) {
    return SetsPanel::tr("%1  (%2)").arg(displayName(set.name), count);
}

} // namespace

SetsPanel::SetsPanel(Editor& editor)
    : Panel(editor, {"sets", tr("Sets"), Right, "Alt+4"}), name_(new QLineEdit), query_(new QueryField(editor)),
      keep_(new QPushButton(tr("Keep"))), remove_(new QPushButton(theme::icon("delete"), {})), list_(new QListWidget),
      empty_(placeholder(tr("No sets yet.\n\nA set keeps a selection or a query under a name, in the document."))),
      edit_(list_->addAction(tr("Edit the Query"), this, &SetsPanel::editCurrent)) {
    name_->setPlaceholderText(tr("Name for the set"));
    name_->setToolTip(tr("A set of the same name is replaced"));
    query_->setPlaceholderText(tr("A query, or else the selection"));
    query_->setToolTip(tr("A set that is a query stays true as the scene changes"));
    keep_->setToolTip(tr("Keep the query or the selection under this name (Enter)"));
    remove_->setToolTip(tr("Remove the set. Its objects stay."));
    remove_->setAccessibleName(tr("Remove the set"));
    list_->setToolTip(tr("Click a set, or press Enter, to select it. Shift adds it, and Ctrl removes it."));
    list_->setContextMenuPolicy(Qt::ActionsContextMenu);
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(6, 6, 6, 6);
    layout->setSpacing(4);
    layout->addWidget(name_, 0, 0);
    layout->addWidget(keep_, 0, 1);
    layout->addWidget(remove_, 0, 2);
    layout->addWidget(query_, 1, 0, 1, 3);
    layout->addWidget(query_->makeNote(), 2, 0, 1, 3);
    layout->addWidget(list_, 3, 0, 1, 3);
    layout->addWidget(empty_, 3, 0, 1, 3, Qt::AlignTop);
    setFocusProxy(name_);

    connect(name_, &QLineEdit::returnPressed, keep_, &QPushButton::click);
    connect(query_, &QLineEdit::returnPressed, keep_, &QPushButton::click);
    connect(query_, &QLineEdit::textChanged, this, [this](const QString& text) {
        query_->showMistake(text.trimmed().isEmpty() ? std::nullopt : mistakeIn(text));
        updateButtons();
    });
    connect(keep_, &QPushButton::clicked, this, &SetsPanel::keep);
    connect(remove_, &QPushButton::clicked, this, [this] {
        editor_.perform(
            op::RemoveSet{QString::fromStdString(editor_.scene().data().sets.at(list_->currentRow()).name)});
    });
    connect(list_, &QListWidget::itemClicked, this, &SetsPanel::selectCurrent);
    connect(list_, &QListWidget::itemActivated, this, &SetsPanel::selectCurrent);
    connect(list_, &QListWidget::currentRowChanged, this, &SetsPanel::updateButtons);
    updateButtons();
}

void SetsPanel::follow(const Changes& changes) {
    if (changes.sets || changes.tree) {
        listSets();
    } else if (changes.picture) {
        countQueries();
    }
    updateButtons();
}

void SetsPanel::offerToKeep(const QString& query) {
    query_->setText(query);
    present();
}

void SetsPanel::frontChanged() {
    countQueries();
}

void SetsPanel::listSets() {
    empty_->setVisible(editor_.scene().data().sets.empty());
    list_->clear();
    for (const SelectionSet& set : editor_.scene().data().sets) {
        if (set.query.empty()) {
            list_->addItem(rowOfSet(set, formatObjects(objectsIn(editor_.scene(), set.nodes).size())));
        } else {
            (new QListWidgetItem(theme::icon("search"), rowOfSet(set, "…"), list_))->setToolTip(displayName(set.query));
        }
    }
    countQueries();
}

void SetsPanel::countQueries() {
    counting_.cancel();
    if (!inFront() || std::ranges::all_of(editor_.scene().data().sets, &std::string::empty, &SelectionSet::query)) {
        return;
    }
    counting_.start([this, index = editor_.index()](Progress& progress) {
        const auto countOf = [&](const SelectionSet& set) {
            try {
                const Query query = Query::parse(queryForSet(set.name));
                return formatObjects(evaluateAmong(index.scene().objects(), query, index, {}, progress).size());
            } catch (const Error&) { // a click on it tells why
                return tr("cannot be answered");
            }
        };
        QStringList rows;
        QStringList misses;
        for (const SelectionSet& set : index.scene().data().sets) {
            misses << (set.query.empty() ? QString() : describeMisses(set, index.scene(), progress));
            rows << rowOfSet(set, countOf(set) + (misses.back().isEmpty() ? QString() : tr("; a term misses")));
        }
        return [this, rows, misses] {
            for (int row = 0; row < rows.size(); ++row) {
                QListWidgetItem& item = *list_->item(row);
                item.setText(rows[row]);
                item.setData(Qt::ForegroundRole, misses[row].isEmpty() ? QVariant() : theme::selected.lighter(130));
                item.setToolTip(displayName(misses[row].isEmpty() ? editor_.scene().data().sets.at(row).query
                                                                  : misses[row].toStdString()));
            }
        };
    });
}

void SetsPanel::updateButtons() {
    const QString query = query_->text().trimmed();
    const auto row = static_cast<std::size_t>(list_->currentRow());
    const std::vector<SelectionSet>& sets = editor_.scene().data().sets;
    keep_->setEnabled(query.isEmpty() ? !editor_.selection().empty() : !mistakeIn(query));
    remove_->setEnabled(row < sets.size());
    edit_->setEnabled(row < sets.size() && !sets[row].query.empty());
}

void SetsPanel::keep() {
    const QString name = name_->text().trimmed();
    const QString query = query_->text().trimmed();
    if (query.isEmpty()) {
        editor_.performOnShown(op::KeepSet{name});
        name_->clear();
        return;
    }
    editor_.perform(op::KeepQuery{name.isEmpty() ? query : name, query});
    editor_.inTurn([this, query] { // dropped if it fails, so that the text is there to be put right
        if (query_->text().trimmed() == query) {
            name_->clear();
            query_->clear();
        }
    });
}

void SetsPanel::editCurrent() {
    const SelectionSet& set = editor_.scene().data().sets.at(list_->currentRow());
    name_->setText(QString::fromStdString(set.name));
    query_->setText(QString::fromStdString(set.query));
    query_->setFocus();
}

void SetsPanel::selectCurrent() {
    const SelectionSet& set = editor_.scene().data().sets.at(list_->currentRow());
    const Combine how = combineFor(QGuiApplication::keyboardModifiers(), false);
    const QString label = tr("Select %1").arg(displayName(set.name));
    const QString query = queryForSet(set.name);
    const bool hasGroups = !(set.nodes - editor_.scene().objects()).empty(); // which no query selects
    const std::optional<Step> same = hasGroups ? std::nullopt : std::optional<Step>(SelectStep::where(query, how));
    if (set.query.empty()) {
        selectMembers(set.nodes, how, label, same);
        return;
    }
    const auto members = std::make_shared<NodeSet>();
    editor_.performLong(label, [=](const SceneIndex& index, const NodeSet& selection, Progress& progress) {
        *members = evaluateAmong(index.scene().objectsAndMarkers(), Query::parse(query), index, selection, progress);
        Edit nothing(index.scene(), {});
        nothing.report = describeMisses(set, index.scene(), progress);
        return nothing;
    });
    editor_.inTurn([=, this] { selectMembers(*members, how, label, same); });
}

void SetsPanel::selectMembers(const NodeSet& members, Combine how, const QString& label,
                              const std::optional<Step>& same) {
    const Scene& scene = editor_.scene();
    const NodeSet objects = objectsIn(scene, members);
    const NodeSet withheld = objects - scene.selectable();
    if (withheld != objects || (objects.empty() && !(members & scene.nodes()).empty())) {
        editor_.select(members, how, label, same);
    } else if (objects.empty()) {
        Q_EMIT editor_.message({Message::Note, tr("There is nothing in that set now.")});
    }
    if (withheld.empty() || how == Combine::Remove) {
        return;
    }
    const auto release = [=, this, around = withAncestors(scene, withheld)] {
        editor_.perform(op::Show(), around);
        editor_.perform(op::Unlock(), around);
        editor_.select(members, how, label, same);
    };
    const bool hidden = !(withheld - scene.shown()).empty();
    const QString state =
        hidden ? ((withheld & scene.shown()).empty() ? tr("hidden") : tr("hidden or locked")) : tr("locked");
    Q_EMIT editor_.message(
        {Message::Note,
         withheld == objects ? tr("All of that set is %1.").arg(state)
                             : tr("Left out of the selection, as %1: %2.").arg(state, formatObjects(withheld.size())),
         {},
         hidden ? tr("Show and Select") : tr("Unlock and Select"),
         tr("Bring the whole set within reach"),
         editor_.deferred(release)});
}

void Features::sets(Workspace& window) {
    SetsPanel& panel = window.add(new SetsPanel(window.editor()));
    QObject::connect(&window, &Workspace::keepAsked, &panel, &SetsPanel::offerToKeep);
}

} // namespace lariat
