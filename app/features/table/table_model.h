#pragma once

#include "app/editor/editor.h"
#include "core/query/table.h"

#include <QAbstractTableModel>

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

    /// Of the rows from one to the other, whichever comes first.
    [[nodiscard]] NodeSet objectsOf(int row, int otherRow) const;
    /// The first row from `start` on that has one of `objects`, or -1.
    [[nodiscard]] int firstRowWith(const NodeSet& objects, int start = 0) const;

private:
    enum Share { NoneSelected, SomeSelected, AllSelected };

    [[nodiscard]] Share shareOf(int row) const;

    Editor& editor_;
    std::shared_ptr<const ObjectTable> table_;
    mutable std::unordered_map<int, Share> shares_; ///< of the groups that were looked at
};

/// As the table shows it: a number in the user's locale, and text that no label takes for markup.
[[nodiscard]] QString displayValue(const KeyValue& value);

} // namespace lariat
