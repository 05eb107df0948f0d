#include "app/features/table/table_view.h"

#include "app/ui/theme.h"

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
    case Qt::ToolTipRole:
        return displayValue(table_->cell(index.row(), index.column()));
    case Qt::TextAlignmentRole:
        return headerData(index.column(), Qt::Horizontal, role);
    case Qt::ForegroundRole:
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

    connect(&rows, &QAbstractItemModel::modelAboutToBeReset, this,
            [this] { scrolled_ = {horizontalScrollBar()->value(), verticalScrollBar()->value()}; });
    connect(&rows, &QAbstractItemModel::modelReset, this, [this] {
        anchor_ = -1;
        fitColumns();
        updateGeometries();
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

void TableView::chooseRow(int row, Qt::KeyboardModifiers modifiers) {
    const bool range = modifiers.testFlag(Qt::ShiftModifier) && anchor_ >= 0;
    anchor_ = range ? anchor_ : row;
    selectionModel()->setCurrentIndex(rows_.index(row, std::max(columnAt(0), 0)), QItemSelectionModel::NoUpdate);
    choose(rows_.objectsOf(anchor_, row),
           modifiers.testFlag(Qt::ControlModifier) ? (range ? Combine::Add : Combine::Toggle) : Combine::Replace);
}

// Here Copy and Select All are about rows.
bool TableView::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride &&
        (static_cast<QKeyEvent*>(event)->matches(QKeySequence::Copy) ||
         static_cast<QKeyEvent*>(event)->matches(QKeySequence::SelectAll))) {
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
        chooseRow(row, event->modifiers());
    }
}

void TableView::mouseMoveEvent(QMouseEvent* event) {
    const int row = rowAt(event->pos().y());
    editor_.highlights().setHovered(rows_.objectsOf(row, row) & editor_.scene().nodes());
}

void TableView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const int row = rowAt(event->pos().y()); row >= 0 && event->modifiers() == Qt::NoModifier) {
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
        chooseRow(std::clamp(currentIndex().row() + steps[event->key()], 0, count - 1),
                  event->modifiers() & Qt::ShiftModifier);
    } else if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right) {
        horizontalScrollBar()->triggerAction(event->key() == Qt::Key_Left ? QScrollBar::SliderSingleStepSub
                                                                          : QScrollBar::SliderSingleStepAdd);
    } else {
        event->ignore();
    }
}

} // namespace lariat
