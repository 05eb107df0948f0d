#pragma once

#include "app/features/outliner/row_delegate.h"
#include "app/features/outliner/row_drag.h"

#include <QTableView>

namespace lariat {

/// Sends clicks, keys and drags on rows to the document. Qt's own selection is quadratic in scattered rows, so it only
/// mirrors those on screen, for screen readers.
class OutlinerView : public QTableView {
    Q_OBJECT

public:
    OutlinerView(Editor& editor, OutlinerModel& rows, QWidget* parent);

    /// Unfolds the groups around a node, and scrolls to it.
    void reveal(NodeId id);
    /// Starts renaming one of the topmost selected nodes: that of the current row, if it has one.
    void rename();
    [[nodiscard]] bool dragging() const { return drag_.has_value(); }
    void cancelDrag() { drag_.reset(); }

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] bool onArrow(const QPoint& position) const;
    void choose(int row, Qt::KeyboardModifiers modifiers, Combine withControl);
    void makeCurrent(NodeId id);
    void toggle(NodeId id, NodeFlags flag);
    void mirrorSelection();

    Editor& editor_;
    OutlinerModel& rows_;
    RowDelegate* delegate_;
    NodeId current_ = none;
    NodeId anchor_ = none; ///< where a Shift range starts
    NodeId hovered_ = none;
    int scrolled_ = 0;
    std::optional<RowDrag> drag_;
};

} // namespace lariat
