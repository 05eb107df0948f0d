#pragma once

#include "app/features/outliner/headings.h"
#include "app/ui/query_field.h"

#include <QAbstractTableModel>

#include <set>

namespace lariat {

/// The scene's tree, or its objects under `Headings`, as the list of rows that are unfolded. It holds ids only, and
/// what takes a row's id takes a heading's too.
///
/// A list, and not a tree model, because `QTreeView` makes several calls for every unfolded row after each change.
/// Laying out a million rows here is one pass over an array.
class OutlinerModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { NameColumn, ShownColumn, LockedColumn, ColumnCount };

    explicit OutlinerModel(Editor& editor, QObject* parent = nullptr);

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(rows_.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : ColumnCount;
    }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

    [[nodiscard]] NodeId nodeAt(int row) const { return row >= 0 && row < rowCount() ? rows_[row] : none; }
    /// -1 if the node is folded away or filtered out.
    [[nodiscard]] int rowOf(NodeId id) const;

    /// The nodes that a range of rows stands for. A group brings along all that is in it, so it is left out if it is
    /// open and goes on past the range, or is listed only for the sake of a match below it.
    [[nodiscard]] NodeSet between(int anchorRow, int row) const;
    /// The state that a column other than the name's shows and switches.
    [[nodiscard]] static NodeFlags flagOf(int column) { return column == ShownColumn ? hiddenFlag : lockedFlag; }

    /// What a row says. That of a model names its file.
    struct Caption {
        QString text;
        QString aside{};
        SourceState state = SourceState::Unknown;
    };
    [[nodiscard]] Caption captionOf(NodeId id) const;

    /// A node alone, or the listed objects of a heading.
    [[nodiscard]] NodeSet nodesOf(NodeId id) const;
    [[nodiscard]] bool exists(NodeId id) const;
    [[nodiscard]] NodeId parentOf(NodeId id) const;
    [[nodiscard]] int depthOf(NodeId id) const;
    [[nodiscard]] NodeFlags flagsOf(NodeId id) const;
    [[nodiscard]] bool isSelected(NodeId id) const;
    /// Whether a group has selected nodes somewhere in it.
    [[nodiscard]] bool holdsSelected(NodeId id) const;

    [[nodiscard]] bool canUnfold(NodeId id) const;
    [[nodiscard]] bool isUnfolded(NodeId id) const;
    void setUnfolded(const NodeSet& groups, bool unfolded);
    /// With `deep`, also all groups in it.
    void fold(NodeId id, bool unfolded, bool deep);
    void unfoldAround(NodeId id);

    /// Lists the objects by a query's key, or as the tree has them if it is empty.
    void groupBy(const QString& key);
    [[nodiscard]] bool isGrouped() const { return !key_.isEmpty(); }

    /// Leaves the matches, what is in them and the groups around them. Empty shows all.
    void setSearch(const QString& text);
    [[nodiscard]] LiveSearch& search() { return search_; }

private:
    void documentChanged(const Changes& changes);
    [[nodiscard]] QString tipOf(NodeId id) const;
    void showMatches();
    void regroup();
    void layOut();
    void layOutHeadings();

    Editor& editor_;
    std::vector<NodeId> rows_;
    NodeSet unfolded_;
    NodeSet unfoldedBeforeSearch_;
    NodeSet holdsSelected_;
    LiveSearch search_{editor_, LiveSearch::WholeGroups};
    std::optional<QString> filter_; ///< the text whose matches are listed
    NodeSet inMatches_;             ///< the matches and all that is in them
    NodeSet listed_;                ///< those, and the groups around them
    QString key_;
    std::shared_ptr<Headings> headings_; ///< null until the objects are grouped
    std::set<std::string> unfoldedValues_;
    LatestTask grouping_;
};

} // namespace lariat
