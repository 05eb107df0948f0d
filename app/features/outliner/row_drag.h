#pragma once

#include "app/features/outliner/outliner_model.h"

#include <QTableView>

namespace lariat {

/// A press on a selected row, which becomes a drag of the selection into a group, or between two rows, once it moves.
/// Destroying it cancels it.
class RowDrag {
public:
    struct Target {
        NodeId group; ///< `none` is the top level
        std::optional<NodeId>
            before{}; ///< the sibling to stand before, or `none` for the end. Empty if any place will do
    };

    RowDrag(Editor& editor, const OutlinerModel& rows, QTableView& view, const QPoint& start)
        : editor_(editor), rows_(rows), view_(view), start_(start) {}
    RowDrag(const RowDrag&) = delete;
    RowDrag& operator=(const RowDrag&) = delete;
    ~RowDrag();

    void moveTo(const QPoint& position);
    /// Frames the group that would take the selection, or draws a line where that would stand.
    void paint() const;

    [[nodiscard]] const QPoint& start() const { return start_; }
    [[nodiscard]] bool moved() const { return moved_; }
    /// Empty where the selection cannot go.
    [[nodiscard]] std::optional<Target> target() const { return target_; }

private:
    [[nodiscard]] Target targetAt(int y);

    Editor& editor_;
    const OutlinerModel& rows_;
    QTableView& view_;
    Editor::IdHold idHold_ = editor_.holdIds();
    QPoint start_;
    bool moved_ = false;
    std::optional<Target> target_;
    QPoint line_; ///< its left end
};

} // namespace lariat
