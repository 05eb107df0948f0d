#include "app/outliner/outliner_view.h"

#include "app/style/theme.h"
#include "core/edit/states.h"
#include "core/edit/structure.h"
#include "core/scene/hierarchy.h"

#include <QApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>

namespace lariat {

OutlinerView::OutlinerView(Editor& editor, OutlinerModel& rows, QWidget* parent)
    : QTableView(parent), editor_(editor), rows_(rows), delegate_(new RowDelegate(editor, rows, this)) {
    setModel(&rows);
    setItemDelegate(delegate_);
    setAccessibleName(tr("Outliner"));
    setSelectionMode(NoSelection);
    setEditTriggers(NoEditTriggers);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setTabKeyNavigation(false);
    setShowGrid(false);
    setFrameShape(NoFrame);
    setMouseTracking(true);
    for (QHeaderView* header : {horizontalHeader(), verticalHeader()}) {
        header->hide();
        header->setMinimumSectionSize(16);
        header->setDefaultSectionSize(std::max(22, fontMetrics().height() + 6));
        header->setSectionResizeMode(QHeaderView::Fixed);
    }
    horizontalHeader()->setSectionResizeMode(OutlinerModel::NameColumn, QHeaderView::Stretch);

    connect(&rows, &QAbstractItemModel::modelAboutToBeReset, this,
            [this] { scrolled_ = verticalScrollBar()->value(); });
    connect(&rows, &QAbstractItemModel::modelReset, this, [this] {
        updateGeometries();
        makeCurrent(current_);
        verticalScrollBar()->setValue(scrolled_);
        mirrorSelection();
    });
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, &OutlinerView::mirrorSelection);
    connect(&editor.document(), &Document::changed, this, [this](const Changes& changes) {
        if (changes.everything) {
            anchor_ = none;
            makeCurrent(none);
            scrollToTop();
        }
        endDrag();
        mirrorSelection();
    });
    connect(&editor.stage(), &Stage::hoveredChanged, viewport(), qOverload<>(&QWidget::update));
    connect(&editor, &Editor::revealed, this, &OutlinerView::reveal);
}

void OutlinerView::reveal(NodeId id) {
    const Scene& scene = editor_.scene();
    if (scene.nodes().contains(id)) {
        rows_.setUnfolded(withAncestors(scene, {id}) - NodeSet{id}, true);
        makeCurrent(anchor_ = id);
        scrollTo(currentIndex());
    }
}

void OutlinerView::rename() {
    reveal(editor_.selection().contains(current_) || editor_.selection().empty()
               ? current_
               : topmost(editor_.scene(), editor_.selection()).front());
    if (currentIndex().isValid()) {
        edit(currentIndex());
    }
}

void OutlinerView::makeCurrent(NodeId id) {
    current_ = id;
    selectionModel()->setCurrentIndex(rows_.index(rows_.rowOf(id), 0), QItemSelectionModel::NoUpdate);
}

void OutlinerView::mirrorSelection() {
    QItemSelection onScreen;
    const int first = std::max(rowAt(0), 0);
    for (int row = first; row <= first + height() / verticalHeader()->defaultSectionSize(); ++row) {
        if (editor_.selection().contains(rows_.nodeAt(row))) {
            onScreen.select(rows_.index(row, 0), rows_.index(row, OutlinerModel::ColumnCount - 1));
        }
    }
    selectionModel()->select(onScreen, QItemSelectionModel::ClearAndSelect);
    viewport()->update();
}

bool OutlinerView::onArrow(const QPoint& position) const {
    const QModelIndex index = indexAt(position);
    const NodeId id = rows_.nodeAt(index.row());
    return index.column() == OutlinerModel::NameColumn && rows_.canUnfold(id) &&
           delegate_->arrowRect(visualRect(index), id).contains(position);
}

void OutlinerView::choose(int row, Qt::KeyboardModifiers modifiers, Combine withControl) {
    const NodeId id = rows_.nodeAt(row);
    const int anchorRow = rows_.rowOf(anchor_);
    const bool range = modifiers.testFlag(Qt::ShiftModifier) && anchorRow >= 0;
    NodeSet picked = range && row > anchorRow && rows_.canUnfold(id) && rows_.isUnfolded(id) ? NodeSet() : NodeSet{id};
    for (int each = std::min(row, anchorRow); range && each <= std::max(row, anchorRow); ++each) {
        // A group brings along all that is in it. So it is left out if it is open and goes on past the range, or is
        // listed only for the sake of a match below it.
        const NodeId node = rows_.nodeAt(each);
        const NodeId after = rows_.nodeAt(std::max(row, anchorRow) + 1);
        const Scene& scene = editor_.scene();
        const bool goesOn = after != none && scene.position(after) < scene.position(node) + scene.subtree(node).size();
        if (each == anchorRow || (!goesOn && rows_.isListedWhole(node))) {
            picked.insert(node);
        }
    }
    anchor_ = range ? anchor_ : id;
    makeCurrent(id);
    const Combine how =
        modifiers.testFlag(Qt::ControlModifier) ? (range ? Combine::Add : withControl) : Combine::Replace;
    editor_.select(std::move(picked), how, range ? tr("Select rows") : tr("Select %1").arg(editor_.nameOf(id)));
}

void OutlinerView::fold(NodeId id, bool unfolded, bool deep) {
    rows_.setUnfolded(deep ? withDescendants(editor_.scene(), {id}) : NodeSet{id}, unfolded);
}

void OutlinerView::toggle(NodeId id, NodeFlags flag) {
    editor_.perform([id, flag](const Scene& scene, const NodeSet& selection) {
        return (scene.flags(id) & flag) != 0 ? clearFlag(scene, {id}, flag)
                                             : setFlag(scene, selection.contains(id) ? selection : NodeSet{id}, flag);
    });
}

void OutlinerView::mousePressEvent(QMouseEvent* event) {
    const QModelIndex index = indexAt(event->pos());
    const NodeId id = rows_.nodeAt(index.row());
    const bool plain = (event->modifiers() & (Qt::ShiftModifier | Qt::ControlModifier)) == 0;
    if (id == none) {
        editor_.select({}, combineFor(event->modifiers(), true), tr("Select none"));
    } else if (event->button() != Qt::LeftButton) {
        if (!editor_.selection().contains(id)) {
            choose(index.row(), {}, Combine::Toggle);
        }
    } else if (index.column() != OutlinerModel::NameColumn) {
        toggle(id, index.column() == OutlinerModel::ShownColumn ? hiddenFlag : lockedFlag);
    } else if (onArrow(event->pos())) {
        fold(id, !rows_.isUnfolded(id), !plain);
    } else {
        if (!plain || !editor_.selection().contains(id)) { // otherwise on release, since this may start a drag
            choose(index.row(), event->modifiers(), Combine::Toggle);
        }
        pressed_ = plain && editor_.selection().contains(id) ? std::optional(event->pos()) : std::nullopt;
    }
}

void OutlinerView::mouseMoveEvent(QMouseEvent* event) {
    const NodeId id = rows_.nodeAt(rowAt(event->pos().y()));
    dragging_ =
        dragging_ || (pressed_ && (event->pos() - *pressed_).manhattanLength() >= QApplication::startDragDistance());
    const Scene& scene = editor_.scene();
    if (!dragging_) {
        editor_.stage().setHovered(id == none ? NodeSet() : withDescendants(scene, {id}));
        return;
    }
    const NodeId group = id != none && scene.isObject(id) ? scene.parent(id) : id;
    const bool allowed = viewport()->rect().contains(event->pos()) && canReparent(scene, editor_.selection(), group);
    dropTarget_ = allowed ? std::optional(group) : std::nullopt;
    viewport()->setCursor(allowed ? Qt::DragMoveCursor : Qt::ForbiddenCursor);
    constexpr int margin = 16;
    verticalScrollBar()->setValue(verticalScrollBar()->value() +
                                  (event->pos().y() > viewport()->height() - margin ? 1 : 0) -
                                  (event->pos().y() < margin ? 1 : 0));
    viewport()->update();
}

void OutlinerView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    const std::optional<NodeId> target = dropTarget_;
    const int clicked = pressed_ && !dragging_ ? rowAt(pressed_->y()) : -1;
    endDrag();
    if (target) {
        editor_.perform([group = *target](const Scene& scene, const NodeSet& selection) {
            return reparentNodes(scene, selection, group);
        });
        reveal(current_);
    } else if (clicked >= 0) {
        choose(clicked, {}, Combine::Toggle);
    }
}

void OutlinerView::endDrag() {
    pressed_.reset();
    dropTarget_.reset();
    dragging_ = false;
    viewport()->unsetCursor();
    viewport()->update();
}

void OutlinerView::mouseDoubleClickEvent(QMouseEvent* event) {
    const QModelIndex index = indexAt(event->pos());
    if (index.column() == OutlinerModel::NameColumn && !onArrow(event->pos()) && event->modifiers() == Qt::NoModifier) {
        endDrag();
        edit(index);
    } else {
        mousePressEvent(event);
    }
}

void OutlinerView::keyPressEvent(QKeyEvent* event) {
    const int row = rows_.rowOf(current_);
    const int page = viewport()->height() / verticalHeader()->defaultSectionSize();
    const bool shift = event->modifiers().testFlag(Qt::ShiftModifier);
    const auto go = [&](int to, Qt::KeyboardModifiers modifiers) {
        to = std::max(0, std::min(to, rows_.rowCount() - 1));
        if (modifiers == Qt::ControlModifier) {
            makeCurrent(rows_.nodeAt(to));
        } else if (to < rows_.rowCount()) {
            choose(to, modifiers, Combine::Add);
        }
    };
    const QHash<int, int> steps{{Qt::Key_Up, -1},
                                {Qt::Key_Down, 1},
                                {Qt::Key_PageUp, -page},
                                {Qt::Key_PageDown, page},
                                {Qt::Key_End, rows_.rowCount()}};
    if (steps.contains(event->key())) {
        go(row + steps[event->key()], event->modifiers() & ~Qt::KeypadModifier);
    } else if (row >= 0 && event->key() == Qt::Key_Right && rows_.canUnfold(current_)) {
        rows_.isUnfolded(current_) && !shift ? go(row + 1, {}) : fold(current_, true, shift);
    } else if (row >= 0 && event->key() == Qt::Key_Left && rows_.isUnfolded(current_) && rows_.canUnfold(current_)) {
        fold(current_, false, shift);
    } else if (row >= 0 && event->key() == Qt::Key_Left && editor_.scene().parent(current_) != none) {
        go(rows_.rowOf(editor_.scene().parent(current_)), {});
    } else if (row >= 0 && (event->key() == Qt::Key_Comma || event->key() == Qt::Key_Period)) {
        toggle(current_, event->key() == Qt::Key_Comma ? hiddenFlag : lockedFlag);
    } else if (row >= 0 && event->key() == Qt::Key_Space) {
        choose(row, event->modifiers(), Combine::Toggle);
    } else {
        event->ignore();
    }
}

void OutlinerView::focusOutEvent(QFocusEvent* event) {
    endDrag();
    QTableView::focusOutEvent(event);
}

bool OutlinerView::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::Leave) {
        editor_.stage().setHovered({});
    }
    return QTableView::viewportEvent(event);
}

void OutlinerView::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    if (dropTarget_) {
        const int row = rows_.rowOf(*dropTarget_);
        QPainter painter(viewport());
        painter.setPen(theme::adding);
        painter.drawRect(
            (row < 0 ? viewport()->rect() : QRect(0, rowViewportPosition(row), viewport()->width(), rowHeight(row)))
                .adjusted(0, 0, -1, -1));
    }
}

} // namespace lariat
