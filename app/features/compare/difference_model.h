#pragma once

#include "app/features/compare/comparer.h"

#include <QAbstractTableModel>
#include <QIcon>

namespace lariat {

[[nodiscard]] QColor colourOf(Fate fate);

/// A row for each object that differs, one fate after another: its name, and how it differs.
class DifferenceModel : public QAbstractTableModel {
public:
    struct Entry {
        Fate fate;
        Difference difference;
    };

    explicit DifferenceModel(QObject* parent);

    /// `findings` may be null.
    void display(std::shared_ptr<const Comparer::Findings> findings);

    [[nodiscard]] Entry entryAt(int row) const;
    [[nodiscard]] int firstRowOf(Fate fate) const;
    /// -1 if this object of the scene is not listed.
    [[nodiscard]] int rowOf(NodeId object) const;
    /// All that there is to say of a row, a line for each thing.
    [[nodiscard]] QString detailsOf(int row) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : 2; }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    std::shared_ptr<const Comparer::Findings> findings_;
    std::array<QIcon, fates.size()> dots_;
};

} // namespace lariat
