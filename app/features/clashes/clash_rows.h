#pragma once

#include "core/review/groups.h"

#include <QAbstractTableModel>
#include <QItemSelection>

#include <set>

namespace lariat {

/// The clashes of a run as a flat table, in which a group is a row above its own. A tree view would ask about every
/// row after each change.
class ClashRows : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { Element, With, Depth, Status, Storey, Models, Assignee, LastComment, ColumnCount };

    struct Arrangement {
        std::vector<ClashStatus> statuses{};     ///< to list. None stands for all
        std::optional<std::set<QUuid>> picked{}; ///< if there are any, only these are listed
        Grouping grouping = Grouping::Hand;
        Column sortedBy = Depth;
        Qt::SortOrder order = Qt::DescendingOrder;
        QSet<QString> unfolded{}; ///< the keys of groups
    };

    using QAbstractTableModel::QAbstractTableModel;

    /// If the same rows stay in the same order, views keep their selection.
    void arrange(std::shared_ptr<const ClashRun> run, const Arrangement& arrangement);

    [[nodiscard]] const ClashRun& run() const { return *run_; }
    /// The places of those that have one of the statuses, picked or not.
    [[nodiscard]] const std::vector<std::uint32_t>& candidates() const { return candidates_; }
    /// The places of the clashes in these rows, each once.
    [[nodiscard]] std::vector<std::uint32_t> clashesIn(const QItemSelection& rows) const;
    /// That of the group which the row heads or lies in. Null if there is none.
    [[nodiscard]] QString groupAt(int row) const;
    /// What a row is known by in another arrangement. Null if there is no such row.
    [[nodiscard]] QUuid keyOf(int row) const { return row >= 0 && row < rowCount() ? rows_[row].key : QUuid(); }
    /// Negative if there is none.
    [[nodiscard]] int rowOf(const QUuid& key) const;
    [[nodiscard]] static QUuid keyOfGroup(const QString& group) { return QUuid::createUuidV3({}, group); }

    [[nodiscard]] int rowCount(const QModelIndex& /*parent*/ = {}) const override {
        return static_cast<int>(rows_.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/ = {}) const override { return ColumnCount; }
    [[nodiscard]] QVariant data(const QModelIndex& cell, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Row {
        QUuid key;
        std::uint32_t group;
        std::uint32_t clash; ///< `none` in the head of a group
    };

    [[nodiscard]] QString textOfHead(int row, Column column) const;

    std::shared_ptr<const ClashRun> run_ = std::make_shared<const ClashRun>();
    std::vector<std::uint32_t> candidates_;
    std::vector<ClashGroup> groups_;
    std::vector<Row> rows_;
};

} // namespace lariat
