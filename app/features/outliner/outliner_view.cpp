#include "app/features/outliner/outliner_view.h"

#include "core/operations/addresses.h"
#include "core/operations/states.h"
#include "core/operations/structure.h"
#include "core/scene/hierarchy.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QScrollBar>

namespace lariat {
namespace {

op::MoveInto movingTo(const Scene& scene, const NodeSet& nodes, const RowDrag::Target& target) {
    op::MoveInto operation{target.group == none ? QString() : Addresses(scene).of(target.group)};
    if (target.before) {
        const std::vector<NodeId> siblings = scene.children(target.group);
        const auto stays = [&](NodeId id) { return !nodes.contains(id); };
        operation.place =
            1 + static_cast<int>(std::count_if(siblings.begin(), std::ranges::find(siblings, *target.before), stays));
    }
    return operation;
}

/// `id`, or the outermost selected group around it.
NodeId outermostSelected(const Editor& editor, NodeId id) {
    while (editor.selection().contains(editor.scene().parent(id))) {
        id = editor.scene().parent(id);
    }
    return id;
}

} // namespace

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
    connect(&editor, &Editor::changed, this, [this](const Changes& changes) {
        if (changes.everything) {
            anchor_ = none;
            makeCurrent(none);
            scrollToTop();
        } else if (changes.renumbering) {
            const auto renumbered = [&](NodeId id) {
                return Headings::isHeading(id) ? id : changes.renumbering->node(id);
            };
            anchor_ = renumbered(anchor_);
            makeCurrent(renumbered(current_));
        } else if (changes.tree && changes.selection && !editor_.selection().empty()) {
            reveal(outermostSelected(editor_, *editor_.selection().begin())); // what an edit has made
        }
        drag_.reset();
        hovered_ = none;
        mirrorSelection();
    });
    connect(&editor.highlights(), &Highlights::marksChanged, viewport(), qOverload<>(&QWidget::update));
    connect(&editor.sourceWatch(), &SourceWatch::changed, viewport(), qOverload<>(&QWidget::update));
    connect(&editor, &Editor::revealed, this, &OutlinerView::reveal);
}

void OutlinerView::reveal(NodeId id) {
    const Scene& scene = editor_.scene();
    if (scene.nodes().contains(id)) {
        rows_.unfoldAround(id);
        makeCurrent(anchor_ = id);
        scrollTo(currentIndex());
    }
}

void OutlinerView::rename() {
    if (rows_.isGrouped()) { // which lists no groups
        const NodeSet objects = editor_.selection() & editor_.scene().objects();
        reveal(objects.empty() || objects.contains(current_) ? current_ : *objects.begin());
    } else if (editor_.selection().contains(current_)) {
        reveal(outermostSelected(editor_, current_));
    } else {
        reveal(editor_.selection().empty() ? current_ : topmost(editor_.scene(), editor_.selection()).front());
    }
    if (rows_.flags(currentIndex()).testFlag(Qt::ItemIsEditable)) {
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
        if (rows_.isSelected(rows_.nodeAt(row))) {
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
    NodeSet picked = range ? rows_.between(anchorRow, row) : rows_.nodesOf(id);
    anchor_ = range ? anchor_ : id;
    makeCurrent(id);
    const Combine how =
        modifiers.testFlag(Qt::ControlModifier) ? (range ? Combine::Add : withControl) : Combine::Replace;
    const QString name = Headings::isHeading(id) ? rows_.captionOf(id).text : editor_.nameOf(id);
    editor_.select(std::move(picked), how, range ? tr("Select rows") : tr("Select %1").arg(name));
}

void OutlinerView::toggle(NodeId id, NodeFlags flag) {
    const NodeSet own = rows_.nodesOf(id);
    const NodeSet nodes = rows_.isSelected(id) ? editor_.selection() : own;
    editor_.inTurn([=, this] {
        if (std::ranges::all_of(own.toVector(),
                                [&](NodeId node) { return (editor_.scene().flags(node) & flag) != 0; })) {
            editor_.perform(flag == hiddenFlag ? Operation(op::Show()) : Operation(op::Unlock()), own);
        } else {
            editor_.perform(flag == hiddenFlag ? Operation(op::Hide()) : Operation(op::Lock()), nodes);
        }
    });
}

void OutlinerView::mousePressEvent(QMouseEvent* event) {
    const QModelIndex index = indexAt(event->pos());
    const NodeId id = rows_.nodeAt(index.row());
    const bool plain = (event->modifiers() & (Qt::ShiftModifier | Qt::ControlModifier)) == 0;
    if (id == none) {
        editor_.select({}, combineFor(event->modifiers(), true), tr("Select none"));
    } else if (event->button() != Qt::LeftButton) {
        if (!rows_.isSelected(id)) {
            choose(index.row(), {}, Combine::Toggle);
        }
    } else if (index.column() != OutlinerModel::NameColumn) {
        toggle(id, OutlinerModel::flagOf(index.column()));
    } else if (onArrow(event->pos())) {
        rows_.fold(id, !rows_.isUnfolded(id), !plain);
    } else if (rows_.isGrouped()) { // there is nowhere to drag to
        choose(index.row(), event->modifiers(), Combine::Toggle);
    } else {
        if (!plain || !editor_.selection().contains(id)) { // otherwise on release, since this may start a drag
            choose(index.row(), event->modifiers(), Combine::Toggle);
        }
        if (plain && editor_.selection().contains(id)) {
            drag_.emplace(editor_, rows_, *this, event->pos());
        }
    }
}

void OutlinerView::mouseMoveEvent(QMouseEvent* event) {
    if (drag_) {
        drag_->moveTo(event->pos());
    } else if (const NodeId id = rows_.nodeAt(rowAt(event->pos().y())); std::exchange(hovered_, id) != id) {
        editor_.highlights().setHovered(id == none ? NodeSet() : withDescendants(editor_.scene(), rows_.nodesOf(id)));
    }
}

void OutlinerView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    if (!drag_) {
        return;
    }
    const std::optional<RowDrag::Target> target = drag_->target();
    const int clicked = drag_->moved() ? -1 : rowAt(drag_->start().y());
    drag_.reset();
    if (target) {
        editor_.inTurn([this, to = *target, nodes = editor_.selection()] {
            editor_.perform(movingTo(editor_.scene(), nodes, to), nodes);
        });
        editor_.inTurn([this] { reveal(current_); });
    } else if (clicked >= 0) {
        choose(clicked, {}, Combine::Toggle);
    }
}

void OutlinerView::mouseDoubleClickEvent(QMouseEvent* event) {
    const QModelIndex index = indexAt(event->pos());
    if (index.column() == OutlinerModel::NameColumn && !onArrow(event->pos()) && event->modifiers() == Qt::NoModifier) {
        drag_.reset();
        const NodeId id = rows_.nodeAt(index.row());
        if (Headings::isHeading(id)) {
            rows_.fold(id, !rows_.isUnfolded(id), false);
        } else {
            edit(index);
        }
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
        if (rows_.isUnfolded(current_) && !shift) {
            go(row + 1, {});
        } else {
            rows_.fold(current_, true, shift);
        }
    } else if (row >= 0 && event->key() == Qt::Key_Left && rows_.isUnfolded(current_) && rows_.canUnfold(current_)) {
        rows_.fold(current_, false, shift);
    } else if (row >= 0 && event->key() == Qt::Key_Left && rows_.parentOf(current_) != none) {
        go(rows_.rowOf(rows_.parentOf(current_)), {});
    } else if (row >= 0 && (event->key() == Qt::Key_Comma || event->key() == Qt::Key_Period)) {
        toggle(current_, event->key() == Qt::Key_Comma ? hiddenFlag : lockedFlag);
    } else if (row >= 0 && event->key() == Qt::Key_Space) {
        choose(row, event->modifiers(), Combine::Toggle);
    } else {
        event->ignore();
    }
}

void OutlinerView::focusOutEvent(QFocusEvent* event) {
    drag_.reset();
    QTableView::focusOutEvent(event);
}

bool OutlinerView::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::Leave) {
        hovered_ = none;
        editor_.highlights().setHovered({});
    }
    return QTableView::viewportEvent(event);
}

void OutlinerView::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    if (drag_) {
        drag_->paint();
    }
}

} // namespace lariat
