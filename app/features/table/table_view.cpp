#include "app/features/table/table_view.h"

#include "app/ui/theme.h"
#include "app/ui/value_delegate.h"
#include "core/operations/properties.h"
#include "core/operations/property_changes.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QLocale>
#include <QScrollBar>

namespace lariat {

TableModel::TableModel(Editor& editor, QObject* parent) : QAbstractTableModel(parent), editor_(editor) {
    connect(&editor, &Editor::changed, this, [this] { shares_.clear(); });
}

void TableModel::setTable(std::shared_ptr<const ObjectTable> table) {
    beginResetModel();
    table_ = std::move(table);
    shares_.clear();
    endResetModel();
}

int TableModel::rowCount(const QModelIndex& parent) const {
    return table_ && !parent.isValid() ? static_cast<int>(table_->rowCount()) : 0;
}

int TableModel::columnCount(const QModelIndex& parent) const {
    return table_ && !parent.isValid() ? static_cast<int>(table_->headings().size()) : 0;
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    switch (role) {
    case Qt::DisplayRole:
        return displayValue(table_->cell(index.row(), index.column()));
    case Qt::ToolTipRole: {
        const Property* const original = originalAt(index);
        return index.data().toString() +
               (original != nullptr ? '\n' + ValueDelegate::describeChange(std::string(original->value)) : QString());
    }
    case ValueDelegate::textRole:
        return QString::fromStdString(textOf(table_->cell(index.row(), index.column())));
    case Qt::FontRole:
        return originalAt(index) != nullptr ? ValueDelegate::changedFont() : QVariant();
    case Qt::TextAlignmentRole:
        return headerData(index.column(), Qt::Horizontal, role);
    case Qt::ForegroundRole:
        if (originalAt(index) != nullptr) {
            return theme::adding;
        }
        return table_->isGrouped() || editor_.scene().selectable().contains(table_->objectsOf(index.row()).front())
                   ? theme::text
                   : theme::dimText;
    case Qt::BackgroundRole:
        return shareOf(index.row()) == NoneSelected
                   ? QVariant()
                   : theme::faded(theme::selected, shareOf(index.row()) == AllSelected ? 70 : 28);
    case Qt::AccessibleDescriptionRole:
        return std::array{QString(), tr("partly selected"), tr("selected")}.at(shareOf(index.row()));
    default:
        return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
        return {};
    }
    if (role == Qt::TextAlignmentRole) {
        return (Qt::AlignVCenter | (table_->total(section).hasNumbers ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    }
    const QString& unit = table_->total(section).unit;
    const QString heading =
        displayName(table_->headings()[section].toStdString()) + (unit.isEmpty() ? "" : ", " + unit);
    return role == Qt::DisplayRole || role == Qt::ToolTipRole ? heading : QVariant();
}

Qt::ItemFlags TableModel::flags(const QModelIndex& index) const {
    const QueryKey* const key = index.isValid() ? table_->propertyKeyOf(index.column()) : nullptr;
    if (key == nullptr) {
        return QAbstractTableModel::flags(index);
    }
    const NodeId first = table_->objectsOf(index.row()).front();
    const Property* const property = key->findIn(editor_.scene().properties(first));
    const bool settable = isSettable(editor_.scene(), first, property != nullptr ? property->key : key->propertyKey());
    return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsEditable, settable);
}

void TableModel::change(const QModelIndex& index, const QString& value) {
    const Operation operation = op::typedProperty(table_->propertyKeyOf(index.column())->name(), value);
    editor_.perform(operation, objectsOf(index.row(), index.row()));
}

const Property* TableModel::originalAt(const QModelIndex& index) const {
    const QueryKey* const key = table_->propertyKeyOf(index.column());
    const std::span<const NodeId> objects = table_->objectsOf(index.row());
    if (key == nullptr || objects.size() > 1) {
        return nullptr;
    }
    const Property* const present = key->findIn(editor_.scene().properties(objects.front()));
    const Property* const original = key->findIn(editor_.scene().originalProperties(objects.front()));
    return original != nullptr && (present == nullptr || present->key == original->key) ? original : nullptr;
}

NodeSet TableModel::objectsOf(int row, int otherRow) const {
    NodeSet objects;
    for (int each = std::max(std::min(row, otherRow), 0); each <= std::min(std::max(row, otherRow), rowCount() - 1);
         ++each) {
        objects.insert(table_->objectsOf(each));
    }
    return objects;
}

int TableModel::firstRowWith(const NodeSet& objects, int start) const {
    for (int row = std::max(start, 0), end = objects.empty() ? 0 : rowCount(); row < end; ++row) {
        if (std::ranges::any_of(table_->objectsOf(row), [&](NodeId id) { return objects.contains(id); })) {
            return row;
        }
    }
    return -1;
}

TableModel::Share TableModel::shareOf(int row) const {
    if (const auto known = shares_.find(row); known != shares_.end()) {
        return known->second;
    }
    const std::span<const NodeId> objects = table_->objectsOf(row);
    const auto count = std::ranges::count_if(objects, [&](NodeId id) { return editor_.selection().contains(id); });
    const Share share = count == 0 ? NoneSelected : (count == std::ssize(objects) ? AllSelected : SomeSelected);
    if (objects.size() > 1) {
        shares_[row] = share;
    }
    return share;
}

QString displayValue(const KeyValue& value) {
    const auto* const number = std::get_if<double>(&value);
    if (number == nullptr) {
        return displayName(textOf(value));
    }
    // Thousandths, or for small numbers three digits. Copies and files have them all.
    const double shown = std::abs(*number) >= 1 ? std::round(*number * 1000) / 1000 : *number;
    return QLocale().toString(shown, 'g', std::abs(*number) >= 1 ? 15 : 3);
}

TableView::TableView(Editor& editor, TableModel& rows) : editor_(editor), rows_(rows) {
    setModel(&rows);
    setAccessibleName(tr("Table"));
    setSelectionMode(NoSelection); // Qt's own is quadratic in scattered rows
    setEditTriggers(NoEditTriggers);
    setTabKeyNavigation(false);
    setCornerButtonEnabled(false);
    setShowGrid(false);
    setWordWrap(false);
    setFrameShape(NoFrame);
    setMouseTracking(true);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(16);
    verticalHeader()->setDefaultSectionSize(std::max(22, fontMetrics().height() + 6));
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setResizeContentsPrecision(100);
    horizontalHeader()->setTextElideMode(Qt::ElideLeft);

    auto* const delegate = new ValueDelegate(this);
    setItemDelegate(delegate);
    connect(delegate, &ValueDelegate::typed, &rows, &TableModel::change);

    connect(&rows, &QAbstractItemModel::modelAboutToBeReset, this, [this] {
        scrolled_ = {horizontalScrollBar()->value(), verticalScrollBar()->value()};
        current_ = {currentIndex().column(), currentIndex().row()};
    });
    connect(&rows, &QAbstractItemModel::modelReset, this, [this] {
        anchor_ = -1;
        fitColumns();
        updateGeometries();
        selectionModel()->setCurrentIndex(rows_.index(current_.y(), current_.x()), QItemSelectionModel::NoUpdate);
        horizontalScrollBar()->setValue(scrolled_.x());
        verticalScrollBar()->setValue(scrolled_.y());
    });
    connect(&editor, &Editor::changed, this, [this](const Changes& changes) {
        if (changes.selection && !isChoosing()) {
            bringIntoView(editor_.selection());
        }
        viewport()->update();
    });
    connect(&editor, &Editor::revealed, this, [this](NodeId id) { bringIntoView({id}); });
}

void TableView::fitColumns() {
    constexpr int widest = 320;
    constexpr int margin = 16;
    if (rows_.rowCount() == 0) {
        fitted_.clear();
        return;
    }
    // While the columns are the same they only grow, so that an edit does not make them jump about.
    const bool same = std::exchange(fitted_, rows_.table()->headings()) == rows_.table()->headings();
    for (int column = 0; column < rows_.columnCount(); ++column) {
        const int needed = std::max(sizeHintForColumn(column) + margin, horizontalHeader()->sectionSizeHint(column));
        setColumnWidth(column, std::max(same ? columnWidth(column) : 0, std::min(needed, widest)));
    }
}

void TableView::bringIntoView(const NodeSet& objects) {
    const int next = rows_.firstRowWith(objects, rowAt(0));
    if (const int row = next >= 0 ? next : rows_.firstRowWith(objects); row >= 0) {
        const QModelIndex index = rows_.index(row, std::max(columnAt(0), 0));
        anchor_ = row;
        selectionModel()->setCurrentIndex(index, QItemSelectionModel::NoUpdate);
        scrollTo(index);
    }
}

void TableView::choose(NodeSet objects, Combine how) {
    editor_.inTurn([this, how, chosen = std::move(objects)] {
        choosing_ = true;
        editor_.select(chosen, how, tr("Select rows"));
        editor_.inTurn([this] { choosing_ = false; });
    });
}

void TableView::chooseRow(int row, int column, Qt::KeyboardModifiers modifiers) {
    const bool range = modifiers.testFlag(Qt::ShiftModifier) && anchor_ >= 0;
    anchor_ = range ? anchor_ : row;
    selectionModel()->setCurrentIndex(rows_.index(row, std::max({column, columnAt(0), 0})),
                                      QItemSelectionModel::NoUpdate);
    choose(rows_.objectsOf(anchor_, row),
           modifiers.testFlag(Qt::ControlModifier) ? (range ? Combine::Add : Combine::Toggle) : Combine::Replace);
}

void TableView::moveSideways(int step) {
    const QModelIndex next = rows_.index(std::max(currentIndex().row(), 0), currentIndex().column() + step);
    if (next.isValid()) {
        selectionModel()->setCurrentIndex(next, QItemSelectionModel::NoUpdate);
        scrollTo(next);
    }
}

// Here Copy and Select All are about rows, and F2 about a cell that can be edited.
bool TableView::event(QEvent* event) {
    if (const auto* const key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
        key != nullptr &&
        (key->matches(QKeySequence::Copy) || key->matches(QKeySequence::SelectAll) ||
         (ValueDelegate::startsEditing(*key) && currentIndex().flags().testFlag(Qt::ItemIsEditable)))) {
        event->accept();
        return true;
    }
    return QTableView::event(event);
}

bool TableView::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::Leave) {
        editor_.highlights().setHovered({});
    }
    return QTableView::viewportEvent(event);
}

void TableView::mousePressEvent(QMouseEvent* event) {
    if (const int row = rowAt(event->pos().y()); row >= 0 && event->button() == Qt::LeftButton) {
        chooseRow(row, columnAt(event->pos().x()), event->modifiers());
    }
}

void TableView::mouseMoveEvent(QMouseEvent* event) {
    const int row = rowAt(event->pos().y());
    editor_.highlights().setHovered(rows_.objectsOf(row, row) & editor_.scene().nodes());
}

void TableView::mouseDoubleClickEvent(QMouseEvent* event) {
    const int row = event->modifiers() == Qt::NoModifier ? rowAt(event->pos().y()) : -1;
    if (const QModelIndex cell = indexAt(event->pos()); row >= 0 && cell.flags().testFlag(Qt::ItemIsEditable)) {
        edit(cell);
    } else if (row >= 0) {
        editor_.viewState().frame(rows_.objectsOf(row, row) & editor_.scene().nodes());
    } else {
        mousePressEvent(event);
    }
}

void TableView::keyPressEvent(QKeyEvent* event) {
    const int count = rows_.rowCount();
    const int page = viewport()->height() / verticalHeader()->defaultSectionSize();
    const QHash<int, int> steps{{Qt::Key_Up, -1},         {Qt::Key_Down, 1},      {Qt::Key_PageUp, -page},
                                {Qt::Key_PageDown, page}, {Qt::Key_Home, -count}, {Qt::Key_End, count}};
    if (event->matches(QKeySequence::Copy)) {
        Q_EMIT copyAsked();
    } else if (event->matches(QKeySequence::SelectAll)) {
        choose(rows_.objectsOf(0, count - 1), Combine::Replace);
    } else if (steps.contains(event->key()) && count > 0) {
        chooseRow(std::clamp(currentIndex().row() + steps[event->key()], 0, count - 1), currentIndex().column(),
                  event->modifiers() & Qt::ShiftModifier);
    } else if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right) {
        moveSideways(event->key() == Qt::Key_Left ? -1 : 1);
    } else if (ValueDelegate::startsEditing(*event) && currentIndex().flags().testFlag(Qt::ItemIsEditable) &&
               state() != EditingState) {
        edit(currentIndex());
    } else {
        event->ignore();
    }
}

} // namespace lariat
