#include "app/features/table/table_model.h"

#include "app/ui/theme.h"

#include <QLocale>

#include <cmath>

namespace lariat {

TableModel::TableModel(Editor& editor, QObject* parent) : QAbstractTableModel(parent), editor_(editor) {
    connect(&editor, &Editor::changed, this, [this] { shares_.clear(); });
}

void TableModel::setTable(std::shared_ptr<const ObjectTable> table) {
    beginResetModel();
    table_ = std::move(table);
    shares_.clear();
    endResetModel();
}

int TableModel::rowCount(const QModelIndex& parent) const {
    return table_ && !parent.isValid() ? static_cast<int>(table_->rowCount()) : 0;
}

int TableModel::columnCount(const QModelIndex& parent) const {
    return table_ && !parent.isValid() ? static_cast<int>(table_->headings().size()) : 0;
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    switch (role) {
    case Qt::DisplayRole:
    case Qt::ToolTipRole:
        return displayValue(table_->cell(index.row(), index.column()));
    case Qt::TextAlignmentRole:
        return headerData(index.column(), Qt::Horizontal, role);
    case Qt::ForegroundRole:
        return table_->isGrouped() || editor_.scene().selectable().contains(table_->objectsOf(index.row()).front())
                   ? theme::text
                   : theme::dimText;
    case Qt::BackgroundRole:
        return shareOf(index.row()) == NoneSelected
                   ? QVariant()
                   : theme::faded(theme::selected, shareOf(index.row()) == AllSelected ? 70 : 28);
    case Qt::AccessibleDescriptionRole:
        return std::array{QString(), tr("partly selected"), tr("selected")}.at(shareOf(index.row()));
    default:
        return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
        return {};
    }
    if (role == Qt::TextAlignmentRole) {
        const bool numbers = std::holds_alternative<double>(table_->total(section));
        return (Qt::AlignVCenter | (numbers ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    }
    return role == Qt::DisplayRole || role == Qt::ToolTipRole ? displayName(table_->headings()[section].toStdString())
                                                              : QVariant();
}

NodeSet TableModel::objectsOf(int row, int otherRow) const {
    NodeSet objects;
    for (int each = std::max(std::min(row, otherRow), 0); each <= std::min(std::max(row, otherRow), rowCount() - 1);
         ++each) {
        objects.insert(table_->objectsOf(each));
    }
    return objects;
}

int TableModel::firstRowWith(const NodeSet& objects, int start) const {
    for (int row = std::max(start, 0), end = objects.empty() ? 0 : rowCount(); row < end; ++row) {
        if (std::ranges::any_of(table_->objectsOf(row), [&](NodeId id) { return objects.contains(id); })) {
            return row;
        }
    }
    return -1;
}

TableModel::Share TableModel::shareOf(int row) const {
    if (const auto known = shares_.find(row); known != shares_.end()) {
        return known->second;
    }
    const std::span<const NodeId> objects = table_->objectsOf(row);
    const auto count = std::ranges::count_if(objects, [&](NodeId id) { return editor_.selection().contains(id); });
    const Share share = count == 0 ? NoneSelected : (count == std::ssize(objects) ? AllSelected : SomeSelected);
    if (objects.size() > 1) {
        shares_[row] = share;
    }
    return share;
}

QString displayValue(const KeyValue& value) {
    const auto* const number = std::get_if<double>(&value);
    if (number == nullptr) {
        return displayName(textOf(value));
    }
    // Thousandths, or for small numbers three digits. Copies and files have them all.
    const double shown = std::abs(*number) >= 1 ? std::round(*number * 1000) / 1000 : *number;
    return QLocale().toString(shown, 'g', std::abs(*number) >= 1 ? 15 : 3);
}

} // namespace lariat
