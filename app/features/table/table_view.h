#pragma once

#include "app/features/table/table_model.h"

#include <QTableView>

namespace lariat {

/// Sends clicks and keys on rows to the document, and keeps what is selected there in sight.
class TableView : public QTableView {
    Q_OBJECT

public:
    TableView(Editor& editor, TableModel& rows);

    /// Whether the selection is being changed from here.
    [[nodiscard]] bool isChoosing() const { return choosing_; }
    /// Makes `objects` a step of history that counts as chosen here.
    void choose(NodeSet objects, Combine how);

Q_SIGNALS:
    void copyAsked();

protected:
    bool event(QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void chooseRow(int row, Qt::KeyboardModifiers modifiers);
    void bringIntoView(const NodeSet& objects);
    void fitColumns();

    Editor& editor_;
    TableModel& rows_;
    int anchor_ = -1; ///< where a Shift range starts
    QPoint scrolled_;
    QStringList fitted_; ///< the headings when the columns last got their widths
    bool choosing_ = false;
};

} // namespace lariat
