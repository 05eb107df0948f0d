#pragma once

#include "app/outliner/outliner_model.h"

class QTableView;

namespace lariat {

/// A press on a selected row, which becomes a drag of the selection into a group once it moves. Destroying it
/// cancels it.
class RowDrag {
public:
    RowDrag(Editor& editor, const OutlinerModel& rows, QTableView& view, const QPoint& start)
        : editor_(editor), rows_(rows), view_(view), start_(start) {}
    RowDrag(const RowDrag&) = delete;
    RowDrag& operator=(const RowDrag&) = delete;
    ~RowDrag();

    void moveTo(const QPoint& position);
    /// Frames the group that would take the selection.
    void paint() const;

    [[nodiscard]] const QPoint& start() const { return start_; }
    [[nodiscard]] bool moved() const { return moved_; }
    /// Empty where the selection cannot go; `none` is the top level.
    [[nodiscard]] std::optional<NodeId> target() const { return target_; }

private:
    Editor& editor_;
    const OutlinerModel& rows_;
    QTableView& view_;
    Editor::IdHold idHold_ = editor_.holdIds();
    QPoint start_;
    bool moved_ = false;
    std::optional<NodeId> target_;
};

} // namespace lariat
