#pragma once

#include "app/editor/editor.h"

#include <QAbstractTableModel>
#include <QTableView>

#include <unordered_map>

namespace lariat {

/// An `ObjectTable` for a view. Rows are tinted from the document's selection, so a million cost no more than those in
/// sight.
class TableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    TableModel(Editor& editor, QObject* parent);

    /// Null for none.
    void setTable(std::shared_ptr<const ObjectTable> table);
    [[nodiscard]] const std::shared_ptr<const ObjectTable>& table() const { return table_; }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    /// Gives the objects of a row another value, as a step. An empty one removes the property.
    void change(const QModelIndex& index, const QString& value);

    /// Of the rows from one to the other, whichever comes first.
    [[nodiscard]] NodeSet objectsOf(int row, int otherRow) const;
    /// The first row from `start` on that has one of `objects`, or -1.
    [[nodiscard]] int firstRowWith(const NodeSet& objects, int start = 0) const;

private:
    enum Share { NoneSelected, SomeSelected, AllSelected };

    /// What the file has for a cell that the user has changed. Null otherwise, and for a row of several objects.
    [[nodiscard]] const Property* originalAt(const QModelIndex& index) const;
    [[nodiscard]] Share shareOf(int row) const;

    Editor& editor_;
    std::shared_ptr<const ObjectTable> table_;
    mutable std::unordered_map<int, Share> shares_; ///< of the groups that were looked at
};

/// As the table shows it: a number in the user's locale, and text that no label takes for markup.
[[nodiscard]] QString displayValue(const KeyValue& value);

/// Sends clicks and keys on rows to the document, and keeps what is selected there in sight.
class TableView : public QTableView {
    Q_OBJECT

public:
    TableView(Editor& editor, TableModel& rows);

    /// Whether the selection is being changed from here.
    [[nodiscard]] bool isChoosing() const { return choosing_; }
    [[nodiscard]] bool isEditing() const { return state() == EditingState; }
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
    void chooseRow(int row, int column, Qt::KeyboardModifiers modifiers);
    void moveSideways(int step);
    void bringIntoView(const NodeSet& objects);
    void fitColumns();

    Editor& editor_;
    TableModel& rows_;
    int anchor_ = -1; ///< where a Shift range starts
    QPoint scrolled_;
    QPoint current_;     ///< its column and row, so that one can go on down a column after an edit
    QStringList fitted_; ///< the headings when the columns last got their widths
    bool choosing_ = false;
};

} // namespace lariat
