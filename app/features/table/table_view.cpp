#include "app/features/table/table_view.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QScrollBar>

namespace lariat {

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
