#include "app/features/inspector/property_list.h"

#include "app/editor/editor.h"
#include "app/ui/fields.h"
#include "app/ui/theme.h"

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

/// As one cell that no spreadsheet runs as a formula.
QString cellOf(const std::string& text) {
    static const QRegularExpression controls(R"(\p{Cc})");
    static const QRegularExpression formula(R"(^\s*[-+=@"])");
    const QString cell = QString::fromStdString(text).replace(controls, " ");
    return cell.contains(formula) && !parseNumber(cell) ? '\'' + cell : cell;
}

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
    connect(tree_, &QTreeWidget::itemClicked, this, [](QTreeWidgetItem* row) { row->setExpanded(!row->isExpanded()); });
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
    connect(tree_->selectionModel(), &QItemSelectionModel::currentChanged, this, &PropertyList::enableQueryActions);
    enableQueryActions();
}

void PropertyList::enableQueryActions() {
    for (QAction* action : std::as_const(queryActions_)) {
        action->setEnabled(!currentTerm().isEmpty());
    }
}

QString PropertyList::currentTerm() const {
    const QVariant number = tree_->currentIndex().siblingAtColumn(0).data(numberRole);
    if (!number.isValid() || number.toULongLong() >= properties_.size()) {
        return {};
    }
    const auto& [key, value, unit] = properties_.at(number.toULongLong());
    return value ? queryForValue(QueryKey::ofProperty(key), *value) : QString();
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
    enableQueryActions();
    QHash<QString, QTreeWidgetItem*> sets;
    int rows = 0;
    int looseRows = 0;
    for (std::size_t number = 0; number < properties_.size(); ++number) {
        const auto& [key, value, unit] = properties_[number];
        const QString text = QString::fromStdString(key + ' ' + value.value_or(""));
        const auto found = [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); };
        if (!std::ranges::all_of(words, found) || ++rows > mostRows) {
            continue;
        }
        const std::size_t dot = key.find('.');
        auto* row =
            new QTreeWidgetItem({displayName(key.substr(dot + 1)),
                                 value ? displayName(unit.empty() ? *value : *value + ' ' + unit) : tr("mixed")});
        row->setData(0, numberRole, qulonglong{number});
        row->setForeground(0, theme::dimText);
        row->setForeground(1, value ? theme::text : theme::dimText);
        row->setToolTip(0, displayName(key));
        row->setToolTip(1, row->text(1));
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
        const QString note =
            rows == 0 ? tr("Nothing matches.") : tr("Search to find the other %1.").arg(formatCount(rows - mostRows));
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
    QStringList lines;
    for (QTreeWidgetItemIterator each(tree_); *each != nullptr; ++each) {
        const QTreeWidgetItem& row = **each;
        const QVariant number = row.data(0, numberRole);
        if (number.isValid() && (all || row.isSelected() || (row.parent() != nullptr && row.parent()->isSelected()))) {
            const SharedProperty& property = properties_.at(number.toULongLong());
            lines << (withKeys ? cellOf(property.key) + '\t' : QString()) + cellOf(property.value.value_or(""));
        }
    }
    QApplication::clipboard()->setText(lines.join('\n'));
}

// Here Copy and Select All are about rows, and not about the scene.
bool PropertyList::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress) {
        return false;
    }
    const auto* key = static_cast<QKeyEvent*>(event);
    if (event->type() == QEvent::KeyPress && key->matches(QKeySequence::Copy)) {
        copyRows(true);
        return true;
    }
    if (event->type() == QEvent::ShortcutOverride &&
        (key->matches(QKeySequence::Copy) || key->matches(QKeySequence::SelectAll))) {
        event->accept();
        return true;
    }
    return false;
}

} // namespace lariat
