#include "core/query/table.h"

#include "core/base/parallel.h"

namespace lariat {
namespace {

KeyValue summaryOf(const KeyValues& values, std::span<const NodeId> objects, Progress& progress) {
    const QueryKey::Kind kind = values.key().kind();
    const bool mayHaveNumbers = values.key().isMeasure() || kind == QueryKey::Stated;
    std::optional<long double> sum;
    KeyValue shared = objects.empty() ? KeyValue() : values.of(objects.front());
    for (const NodeId id : objects) {
        progress.report(progress.fraction());
        const KeyValue value = values.of(id);
        if (std::holds_alternative<double>(value)) {
            const long double number = std::get<double>(value);
            sum = kind == QueryKey::Bottom ? std::min(sum.value_or(number), number)
                  : kind == QueryKey::Top  ? std::max(sum.value_or(number), number)
                                           : sum.value_or(0) + number;
        } else if (value != shared) {
            shared = {};
            if (!mayHaveNumbers) {
                break;
            }
        }
    }
    return sum ? KeyValue(roundedFor(kind, static_cast<double>(*sum))) : shared;
}

/// Without one that would repeat the groups' values.
std::vector<QueryKey> ownColumns(const TableLayout& layout) {
    std::vector<QueryKey> columns = layout.columns;
    std::erase_if(columns, [&](const QueryKey& key) {
        return layout.groupBy && key.name().compare(layout.groupBy->name(), Qt::CaseInsensitive) == 0;
    });
    return columns;
}

} // namespace

QStringList TableLayout::headings() const {
    QStringList names;
    if (groupBy) {
        names << groupBy->name() << "count";
    }
    for (const QueryKey& key : ownColumns(*this)) {
        names << key.name();
    }
    return names;
}

std::vector<QueryKey> TableLayout::keys() const {
    std::vector<QueryKey> all = ownColumns(*this);
    if (groupBy) {
        all.insert(all.begin(), *groupBy);
    }
    return all;
}

std::optional<std::size_t> TableLayout::sortedColumn() const {
    const QStringList names = headings();
    const auto found = std::ranges::find_if(
        names, [&](const QString& name) { return name.compare(sortedBy, Qt::CaseInsensitive) == 0; });
    return sortedBy.isEmpty() || found == names.end() ? std::nullopt
                                                      : std::optional<std::size_t>(found - names.begin());
}

ObjectTable::ObjectTable(const Scene& scene, const NodeSet& objects, const TableLayout& layout, Progress& progress)
    : headings_(layout.headings()) {
    const NodeSet listed = objects & scene.objects();
    order_ = listed.toVector();
    if (layout.groupBy) {
        groups_.emplace(KeyValues(scene, *layout.groupBy, listed, progress), listed, progress);
        totals_ = {KeyValue(), KeyValue(static_cast<double>(order_.size()))};
    }
    for (const QueryKey& key : ownColumns(layout)) {
        totals_.push_back(summaryOf(columns_.emplace_back(scene, key, listed, progress), order_, progress));
    }
    if (groups_) {
        summarizeGroups(layout, progress);
    } else if (const std::optional<std::size_t> column = layout.sortedColumn()) {
        order_ = ValueGroups(columns_[*column], listed, progress, layout.descending).objects();
    }
}

void ObjectTable::summarizeGroups(const TableLayout& layout, Progress& progress) {
    summaries_.resize(groups_->size() * columns_.size());
    parallelFor(summaries_.size(), 16, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            summaries_[i] = summaryOf(columns_[i % columns_.size()], groups_->objects(i / columns_.size()), progress);
        }
    });
    const std::size_t column = layout.sortedColumn().value_or(0);
    std::vector<KeyValue> cells(groups_->size());
    for (std::size_t group = 0; group < cells.size(); ++group) {
        cells[group] = cellOfGroup(group, column);
    }
    order_ = orderByValue(
        cells.size(), [&](std::uint32_t group) -> const KeyValue& { return cells[group]; }, layout.descending,
        progress);
}

KeyValue ObjectTable::cellOfGroup(std::size_t group, std::size_t column) const {
    if (column >= leadingColumns) {
        return summaries_[group * columns_.size() + column - leadingColumns];
    }
    return column == 0 ? groups_->value(group) : KeyValue(static_cast<double>(groups_->objects(group).size()));
}

KeyValue ObjectTable::cell(std::size_t row, std::size_t column) const {
    return groups_ ? cellOfGroup(order_[row], column) : columns_[column].of(order_[row]);
}

std::span<const NodeId> ObjectTable::objectsOf(std::size_t row) const {
    return groups_ ? groups_->objects(order_[row]) : std::span(order_).subspan(row, 1);
}

std::string ObjectTable::csv(Csv::Style style, Progress& progress, const NodeSet* only) const {
    Csv out(style);
    for (const QString& heading : headings_) {
        out.text(heading.toStdString());
    }
    out.endRow();
    for (std::size_t row = 0; row < rowCount(); ++row) {
        progress.report(row, rowCount());
        if (only != nullptr && std::ranges::none_of(objectsOf(row), [&](NodeId id) { return only->contains(id); })) {
            continue;
        }
        for (std::size_t column = 0; column < totals_.size(); ++column) {
            const KeyValue value = cell(row, column);
            if (std::holds_alternative<double>(value)) {
                out.number(std::get<double>(value));
            } else {
                out.text(textOf(value));
            }
        }
        out.endRow();
    }
    return out.take();
}

} // namespace lariat
