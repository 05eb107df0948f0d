#pragma once

#include "core/base/csv.h"
#include "core/query/layers.h"

namespace lariat {

struct TableLayout {
    std::vector<QueryKey> columns;
    std::vector<QueryKey> groupBy{};
    QString sortedBy{}; ///< one of the headings. Otherwise objects are in the order of their ids, and groups of their
                        ///< values
    bool descending = false;

    /// A grouped table starts with its keys and "count".
    [[nodiscard]] QStringList headings() const;
    /// The columns, and the keys that it is grouped by.
    [[nodiscard]] std::vector<QueryKey> keys() const;
    /// The place of `sortedBy` among the headings.
    [[nodiscard]] std::optional<std::size_t> sortedColumn() const;
    bool operator==(const TableLayout&) const = default;
};

/// A row for each object, or for each value of some keys. It keeps the scene as it was, and any thread may read it.
///
/// A grouped table starts with the values and the count, which is of occurrences if it is grouped by an assembly level.
/// A column that adds up has the group's sum, and any other the value that all share, or the range of their numbers.
/// For each sum that leaves objects out, a last column "without KEY" counts those. The layers of an element are one of
/// its class there.
class ObjectTable {
public:
    /// A key that no object has gives an empty column.
    ObjectTable(const Scene& scene, const NodeSet& objects, const TableLayout& layout, Progress& progress);

    [[nodiscard]] const QStringList& headings() const { return headings_; }
    [[nodiscard]] bool isGrouped() const { return groups_.has_value(); }
    [[nodiscard]] std::size_t rowCount() const { return order_.size(); }
    [[nodiscard]] KeyValue cell(std::size_t row, std::size_t column) const;
    [[nodiscard]] std::span<const NodeId> objectsOf(std::size_t row) const;
    /// The key of a column whose cells are the objects' own properties; null for any other, such as a sum.
    [[nodiscard]] const QueryKey* propertyKeyOf(std::size_t column) const;

    /// What a column is of, over all the rows.
    struct Total {
        QString unit{};
        bool hasNumbers = false;
        std::optional<double> sum{}; ///< if it adds up
        std::size_t lacking = 0;     ///< the objects that the sum leaves out
    };
    [[nodiscard]] const Total& total(std::size_t column) const { return totals_[column]; }

    /// The headings and the rows, or only those rows that have an object in `only`.
    [[nodiscard]] std::string csv(Csv::Style style, Progress& progress, const NodeSet* only = nullptr) const;

private:
    void addCounts(const Scene& scene, const Layers& layers, const TableLayout& layout);
    void addSummaries(const Layers& layers, Progress& progress);

    QStringList headings_;
    std::vector<QueryKey> groupBy_;
    std::vector<KeyValues> columns_;
    std::vector<Total> totals_;
    std::optional<ValueGroups> groups_;
    std::vector<std::vector<KeyValue>> cells_; ///< by column and group
    std::vector<std::uint32_t> order_;         ///< the object or the group in each row
};

} // namespace lariat
