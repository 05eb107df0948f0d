#include "app/outliner/row_drag.h"

#include "app/widgets/theme.h"
#include "core/edit/structure.h"

#include <QApplication>
#include <QPainter>
#include <QScrollBar>
#include <QTableView>

namespace lariat {

RowDrag::~RowDrag() {
    view_.viewport()->unsetCursor();
    view_.viewport()->update();
}

void RowDrag::moveTo(const QPoint& position) {
    moved_ = moved_ || (position - start_).manhattanLength() >= QApplication::startDragDistance();
    if (!moved_) {
        return;
    }
    QWidget& area = *view_.viewport();
    const Scene& scene = editor_.scene();
    const NodeId id = rows_.nodeAt(view_.rowAt(position.y()));
    const NodeId group = id != none && scene.isObject(id) ? scene.parent(id) : id;
    const bool allowed = area.rect().contains(position) && canReparent(scene, editor_.selection(), group);
    target_ = allowed ? std::optional(group) : std::nullopt;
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
    const int row = rows_.rowOf(*target_);
    const QRect frame = row < 0 ? area : QRect(0, view_.rowViewportPosition(row), area.width(), view_.rowHeight(row));
    QPainter painter(view_.viewport());
    painter.setPen(theme::adding);
    painter.drawRect(frame.adjusted(0, 0, -1, -1));
}

} // namespace lariat
