#include "app/features/inspector/property_list.h"

#include "app/editor/editor.h"
#include "app/ui/fields.h"
#include "app/ui/theme.h"
#include "app/ui/value_delegate.h"
#include "core/base/csv.h"
#include "core/query/key.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QFormLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QToolButton>

namespace lariat {
namespace {

constexpr int mostRows = 1000;
constexpr int numberRole = Qt::UserRole; ///< a row's place among the properties

} // namespace

PropertyList::PropertyList() : heading_(heading({})), search_(new QLineEdit), tree_(new QTreeWidget) {
    search_->setObjectName("propertySearch");
    search_->setPlaceholderText(tr("Search these properties"));
    search_->setToolTip(tr("Any words of a set, a name or a value"));
    search_->setClearButtonEnabled(true);
    search_->addAction(theme::icon("search"), QLineEdit::LeadingPosition);
    tree_->setAccessibleName(tr("Properties"));
    tree_->setColumnCount(2);
    tree_->setHeaderHidden(true);
    tree_->header()->setSectionResizeMode(QHeaderView::Stretch);
    tree_->setIndentation(0);
    tree_->setUniformRowHeights(true);
    tree_->setExpandsOnDoubleClick(false);
    tree_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    tree_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    tree_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    tree_->setContextMenuPolicy(Qt::ActionsContextMenu);
    addQueryActions();
    addEditActions();
    connect(tree_->selectionModel(), &QItemSelectionModel::currentChanged, this, &PropertyList::enableActions);
    enableActions();
    tree_->addAction(tr("Copy"), this, [this] { copyRows(true); });
    tree_->addAction(tr("Copy the Value"), this, [this] { copyRows(false); });
    tree_->addAction(tr("Copy All"), this, [this] {
        tree_->clearSelection();
        copyRows(true);
    });
    tree_->installEventFilter(this);

    QFormLayout* form = makeForm(this);
    form->addRow(heading_);
    auto* same = new QToolButton;
    same->setDefaultAction(queryActions_.front());
    auto* tools = new QHBoxLayout;
    tools->addWidget(search_);
    tools->addWidget(same);
    form->addRow(tools);
    form->addRow(makeAdder());
    form->addRow(tree_);

    const auto followFolding = [this](QTreeWidgetItem* set) {
        set->setIcon(0, theme::icon(set->isExpanded() ? "unfolded" : "folded"));
        if (set->isExpanded()) {
            folded_.remove(set->text(0));
        } else {
            folded_.insert(set->text(0));
        }
        fitHeight();
    };
    connect(tree_, &QTreeWidget::itemExpanded, this, followFolding);
    connect(tree_, &QTreeWidget::itemCollapsed, this, followFolding);
    connect(tree_, &QTreeWidget::itemClicked, this,
            [](QTreeWidgetItem* row) { row->setExpanded(row->childCount() > 0 && !row->isExpanded()); });
    connect(search_, &QLineEdit::textChanged, this, &PropertyList::fill);
}

void PropertyList::addQueryActions() {
    for (const auto& [text, way] : {std::pair(tr("Select All with This Value"), Combine::Replace),
                                    {tr("Extend the Query: And This Value"), Combine::Intersect},
                                    {tr("Extend the Query: Or This Value"), Combine::Add},
                                    {tr("Extend the Query: But Not This Value"), Combine::Remove}}) {
        queryActions_ << tree_->addAction(text, this, [this, how = way] { Q_EMIT termChosen(currentTerm(), how); });
    }
    queryActions_.front()->setIcon(theme::icon("same-value"));
    queryActions_.front()->setToolTip(
        tr("Select all objects with the value in the chosen row. A right click on it has more."));
    tree_->addAction(QString())->setSeparator(true);
}

void PropertyList::addEditActions() {
    auto* const delegate = new ValueDelegate(tree_);
    tree_->setItemDelegate(delegate);
    tree_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    connect(delegate, &ValueDelegate::typed, this, [this](const QModelIndex& index, const QString& text) {
        if (const SharedProperty* const property = propertyAt(index)) {
            change(*property, text);
        }
    });
    edit_ = tree_->addAction(tr("Edit the Value"), this, [this] { tree_->editItem(tree_->currentItem(), 1); });
    remove_ =
        tree_->addAction(tr("Remove the Property"), this, [this] { change(*propertyAt(tree_->currentIndex()), {}); });
    revert_ = tree_->addAction(tr("Take the File's Value Again"), this, [this] {
        const SharedProperty& property = *propertyAt(tree_->currentIndex());
        change(property, QString::fromStdString(*property.original));
    });
    tree_->addAction(QString())->setSeparator(true);
    connect(tree_, &QTreeWidget::doubleClicked, edit_, &QAction::trigger);
}

QLayout* PropertyList::makeAdder() {
    auto* const key = new QLineEdit;
    auto* const value = new QLineEdit;
    key->setObjectName("newPropertyKey");
    key->setPlaceholderText(tr("Add a property"));
    key->setToolTip(tr("Its name, or its set and its name with a dot between, such as Pset_DoorCommon.FireRating"));
    value->setObjectName("newPropertyValue");
    value->setPlaceholderText(tr("Value, then Enter"));
    value->setToolTip(tr("It is given to all that is selected, and takes the place of any that they have"));
    connect(key, &QLineEdit::returnPressed, value, qOverload<>(&QWidget::setFocus));
    connect(value, &QLineEdit::returnPressed, this, [this, key, value] {
        if (!key->text().trimmed().isEmpty() && !value->text().isEmpty()) {
            Q_EMIT edited(key->text().trimmed(), value->text());
            key->clear();
            value->clear();
        }
    });
    auto* const row = new QHBoxLayout;
    row->addWidget(key);
    row->addWidget(value);
    return row;
}

void PropertyList::change(const SharedProperty& property, const QString& value) {
    Q_EMIT edited(QueryKey::ofProperty(property.key).name(), value);
}

void PropertyList::enableActions() {
    for (QAction* action : std::as_const(queryActions_)) {
        action->setEnabled(!currentTerm().isEmpty());
    }
    const SharedProperty* const property = propertyAt(tree_->currentIndex());
    const bool isSettable = property != nullptr && property->isSettable;
    edit_->setEnabled(isSettable);
    remove_->setEnabled(isSettable);
    revert_->setEnabled(isSettable && property->original);
}

const SharedProperty* PropertyList::propertyAt(const QModelIndex& index) const {
    const QVariant number = index.siblingAtColumn(0).data(numberRole);
    return number.isValid() && number.toULongLong() < properties_.size() ? &properties_[number.toULongLong()] : nullptr;
}

QString PropertyList::currentTerm() const {
    const SharedProperty* const property = propertyAt(tree_->currentIndex());
    return property != nullptr && property->value ? queryForValue(QueryKey::ofProperty(property->key), *property->value)
                                                  : QString();
}

QTreeWidgetItem* PropertyList::makeRow(std::size_t number) const {
    const SharedProperty& property = properties_[number];
    const std::string& key = property.key;
    const std::optional<std::string>& value = property.value;
    QString shown = value ? displayName(property.unit.empty() ? *value : *value + ' ' + property.unit) : tr("mixed");
    shown = property.isChanged && value == "" ? tr("removed") : shown;
    auto* row = new QTreeWidgetItem({displayName(key.substr(key.find('.') + 1)), shown});
    row->setFlags(row->flags() | Qt::ItemIsEditable);
    row->setData(0, numberRole, qulonglong{number});
    row->setData(1, ValueDelegate::textRole, QString::fromStdString(value.value_or("")));
    row->setForeground(0, theme::dimText);
    row->setForeground(1, value ? theme::text : theme::dimText);
    row->setToolTip(0, displayName(key));
    row->setToolTip(1, shown);
    if (property.isChanged) {
        row->setForeground(1, theme::adding);
        row->setFont(1, ValueDelegate::changedFont());
        row->setToolTip(1, shown + '\n' + ValueDelegate::describeChange(property.original));
    }
    return row;
}

void PropertyList::display(std::vector<SharedProperty> properties, std::size_t nodes) {
    heading_->setText(tr("What all %1 have").arg(formatCount(nodes)));
    heading_->setVisible(nodes > 1);
    if (properties != properties_) {
        properties_ = std::move(properties);
        fill();
    }
}

void PropertyList::fill() {
    const QSignalBlocker quiet(tree_);
    const QStringList words = search_->text().split(' ', Qt::SkipEmptyParts);
    const QIcon unfolded = theme::icon("unfolded");
    const QIcon folded = theme::icon("folded");
    tree_->clear();
    enableActions();
    QHash<QString, QTreeWidgetItem*> sets;
    int rows = 0;
    int looseRows = 0;
    for (std::size_t number = 0; number < properties_.size(); ++number) {
        const std::string& key = properties_[number].key;
        const QString text = QString::fromStdString(key + ' ' + properties_[number].value.value_or(""));
        const auto found = [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); };
        if (!std::ranges::all_of(words, found) || ++rows > mostRows) {
            continue;
        }
        const std::size_t dot = key.find('.');
        QTreeWidgetItem* const row = makeRow(number);
        if (dot == std::string::npos) {
            tree_->insertTopLevelItem(looseRows++, row);
            continue;
        }
        const QString name = displayName(key.substr(0, dot));
        QTreeWidgetItem*& set = sets[name];
        if (set == nullptr) {
            set = new QTreeWidgetItem(tree_, {name});
            set->setExpanded(!words.isEmpty() || !folded_.contains(name));
            set->setIcon(0, set->isExpanded() ? unfolded : folded);
            set->setBackground(0, theme::well);
        }
        set->addChild(row);
    }
    if (rows == 0 || rows > mostRows) {
        const QString nothing = properties_.empty() ? tr("There are none.") : tr("Nothing matches.");
        const QString note = rows == 0 ? nothing : tr("Search to find the other %1.").arg(formatCount(rows - mostRows));
        sets[{}] = new QTreeWidgetItem(tree_, {note});
    }
    for (QTreeWidgetItem* wide : std::as_const(sets)) {
        wide->setFirstColumnSpanned(true);
    }
    fitHeight();
}

void PropertyList::fitHeight() {
    int rows = tree_->topLevelItemCount();
    for (int i = 0; i < tree_->topLevelItemCount(); ++i) {
        rows += tree_->topLevelItem(i)->isExpanded() ? tree_->topLevelItem(i)->childCount() : 0;
    }
    tree_->setFixedHeight(rows * std::max(tree_->sizeHintForRow(0), 1) + 2);
}

void PropertyList::copyRows(bool withKeys) const {
    const bool all = tree_->selectedItems().isEmpty();
    Csv rows(Csv::ForClipboard);
    for (QTreeWidgetItemIterator each(tree_); *each != nullptr; ++each) {
        const QTreeWidgetItem& row = **each;
        const QVariant number = row.data(0, numberRole);
        if (number.isValid() && (all || row.isSelected() || (row.parent() != nullptr && row.parent()->isSelected()))) {
            const SharedProperty& property = properties_.at(number.toULongLong());
            if (withKeys) {
                rows.text(property.key);
            }
            rows.text(property.value.value_or("")).endRow();
        }
    }
    QApplication::clipboard()->setText(QString::fromStdString(rows.take()).section('\n', 0, -2));
}

// Here Copy, Select All, F2 and Delete are about rows, and not about the scene.
bool PropertyList::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress) {
        return false;
    }
    const auto* key = static_cast<QKeyEvent*>(event);
    QAction* action = ValueDelegate::startsEditing(*key) ? edit_ : nullptr;
    action = key->matches(QKeySequence::Delete) ? remove_ : action;
    if (event->type() == QEvent::ShortcutOverride &&
        (action != nullptr || key->matches(QKeySequence::Copy) || key->matches(QKeySequence::SelectAll))) {
        event->accept();
        return true;
    }
    if (key->matches(QKeySequence::Copy)) {
        copyRows(true);
        return true;
    }
    if (action != nullptr && tree_->hasFocus()) {
        action->trigger();
        return true;
    }
    return false;
}

} // namespace lariat
