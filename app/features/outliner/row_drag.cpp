#include "app/features/outliner/row_drag.h"

#include "app/features/outliner/row_delegate.h"
#include "app/ui/theme.h"
#include "core/operations/structure.h"

#include <QApplication>
#include <QPainter>
#include <QScrollBar>

namespace lariat {

RowDrag::~RowDrag() {
    view_.viewport()->unsetCursor();
    view_.viewport()->update();
}

RowDrag::Target RowDrag::targetAt(int y) {
    const Scene& scene = editor_.scene();
    const int row = view_.rowAt(y);
    const NodeId id = rows_.nodeAt(row);
    if (id == none) {
        return {none};
    }
    const int top = view_.rowViewportPosition(row);
    const double down = static_cast<double>(y - top) / view_.rowHeight(row);
    if (!scene.isObject(id) && down > 0.25 && down < 0.75) {
        return {id};
    }
    const bool below = down > 0.5;
    const bool first = below && rows_.canUnfold(id) && rows_.isUnfolded(id);
    const NodeId group = first ? id : scene.parent(id);
    const std::size_t next = scene.position(id) + (first ? 1 : (below ? scene.subtree(id).size() : 0));
    const bool atEnd = next == scene.order().size() || scene.parent(scene.order()[next]) != group;
    const auto* delegate = static_cast<const RowDelegate*>(view_.itemDelegate());
    line_ = {delegate->arrowRect(view_.visualRect(rows_.index(row, 0)), first ? scene.order()[next] : id).right(),
             top + (below ? view_.rowHeight(row) : 0)};
    return {group, atEnd ? none : scene.order()[next]};
}

void RowDrag::moveTo(const QPoint& position) {
    moved_ = moved_ || (position - start_).manhattanLength() >= QApplication::startDragDistance();
    if (!moved_) {
        return;
    }
    QWidget& area = *view_.viewport();
    const Target target = targetAt(position.y());
    const bool allowed =
        area.rect().contains(position) && canReparent(editor_.scene(), editor_.selection(), target.group);
    target_ = allowed ? std::optional(target) : std::nullopt;
    area.setCursor(allowed ? Qt::DragMoveCursor : Qt::ForbiddenCursor);

    constexpr int scrollMargin = 16;
    QScrollBar& bar = *view_.verticalScrollBar();
    bar.setValue(bar.value() + (position.y() > area.height() - scrollMargin ? 1 : 0) -
                 (position.y() < scrollMargin ? 1 : 0));
    area.update();
}

void RowDrag::paint() const {
    if (!target_) {
        return;
    }
    const QRect area = view_.viewport()->rect();
    QPainter painter(view_.viewport());
    if (target_->before) {
        painter.fillRect(QRect(line_ - QPoint(0, 1), QSize(area.width(), 2)), theme::adding);
        return;
    }
    const int row = rows_.rowOf(target_->group);
    const QRect frame = row < 0 ? area : QRect(0, view_.rowViewportPosition(row), area.width(), view_.rowHeight(row));
    painter.setPen(theme::adding);
    painter.drawRect(frame.adjusted(0, 0, -1, -1));
}

} // namespace lariat
