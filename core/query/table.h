#pragma once

#include "core/base/csv.h"
#include "core/query/values.h"

namespace lariat {

struct TableLayout {
    std::vector<QueryKey> columns;
    std::optional<QueryKey> groupBy{};
    QString sortedBy{}; ///< one of the headings. Otherwise objects are in the order of their ids, and groups of their
                        ///< values
    bool descending = false;

    /// A grouped table starts with its key and "count".
    [[nodiscard]] QStringList headings() const;
    /// The columns, and the key that it is grouped by.
    [[nodiscard]] std::vector<QueryKey> keys() const;
    /// The place of `sortedBy` among the headings.
    [[nodiscard]] std::optional<std::size_t> sortedColumn() const;
    bool operator==(const TableLayout&) const = default;
};

/// A row for each object, or for each value of a key. It keeps the scene as it was, and any thread may read it.
///
/// A grouped table starts with the value and the count. Its other columns have the sum of the group's numbers (the
/// least `bottom` and the greatest `top`), or else the text that all of the group have.
class ObjectTable {
public:
    /// A key that no object has gives an empty column.
    ObjectTable(const Scene& scene, const NodeSet& objects, const TableLayout& layout, Progress& progress);

    [[nodiscard]] const QStringList& headings() const { return headings_; }
    [[nodiscard]] bool isGrouped() const { return groups_.has_value(); }
    [[nodiscard]] std::size_t rowCount() const { return order_.size(); }
    [[nodiscard]] KeyValue cell(std::size_t row, std::size_t column) const;
    [[nodiscard]] std::span<const NodeId> objectsOf(std::size_t row) const;
    /// What a group of all the objects would have in the column.
    [[nodiscard]] const KeyValue& total(std::size_t column) const { return totals_[column]; }

    /// The headings and the rows, or only those rows that have an object in `only`.
    [[nodiscard]] std::string csv(Csv::Style style, Progress& progress, const NodeSet* only = nullptr) const;

private:
    /// A group's value and its count.
    static constexpr std::size_t leadingColumns = 2;

    void summarizeGroups(const TableLayout& layout, Progress& progress);
    [[nodiscard]] KeyValue cellOfGroup(std::size_t group, std::size_t column) const;

    QStringList headings_;
    std::vector<KeyValues> columns_;
    std::vector<KeyValue> totals_;
    std::optional<ValueGroups> groups_;
    std::vector<KeyValue> summaries_;  ///< for each group, one for each of `columns_`
    std::vector<std::uint32_t> order_; ///< the object or the group in each row
};

} // namespace lariat
