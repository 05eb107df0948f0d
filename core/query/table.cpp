#include "core/query/table.h"

#include "core/base/parallel.h"

namespace lariat {
namespace {

/// The numbers among some values of a key.
struct Numbers {
    /// `valueAt` gives each of `count`.
    Numbers(const QueryKey& key, std::size_t count, const std::function<KeyValue(std::size_t)>& valueAt,
            Progress& progress)
        : lacking(count) {
        if (!key.isMeasure() && key.kind() != QueryKey::Stated) {
            return;
        }
        long double total = 0;
        for (std::size_t i = 0; i < count; ++i) {
            progress.report(progress.fraction());
            const KeyValue value = valueAt(i);
            const auto* const text = key.addsUp() ? std::get_if<std::string>(&value) : nullptr;
            const auto* const own = std::get_if<double>(&value);
            if (const std::optional<double> number = own != nullptr ? *own : numberIn(text != nullptr ? *text : "")) {
                total += *number;
                range = {std::min(range.low, *number), std::max(range.high, *number)};
                --lacking;
            }
        }
        if (lacking < count) {
            sum = roundedFor(key.kind(), static_cast<double>(total));
        }
    }
    Numbers(const KeyValues& values, std::span<const NodeId> objects, Progress& progress)
        : Numbers(values.key(), objects.size(), [&](std::size_t i) { return values.of(objects[i]); }, progress) {}
    Numbers(const QueryKey& key, std::span<const KeyValue> terms, Progress& progress)
        : Numbers(key, terms.size(), [&](std::size_t i) { return terms[i]; }, progress) {}

    std::optional<double> sum; ///< nothing if there are none
    Interval range{infinity, -infinity};
    std::size_t lacking;
};

KeyValue sharedOrRange(std::span<const KeyValue> terms, const Numbers& numbers) {
    if (!numbers.sum) {
        return std::ranges::count(terms, terms.front()) == std::ssize(terms) ? terms.front() : KeyValue();
    }
    const auto [low, high] = numbers.range;
    if (low == high && numbers.lacking == 0) {
        return low;
    }
    return plainNumber(low) + (low == high ? "" : " to " + plainNumber(high)) + (numbers.lacking > 0 ? " or none" : "");
}

/// Without those that would repeat the groups' values.
std::vector<QueryKey> ownColumns(const TableLayout& layout) {
    std::vector<QueryKey> columns = layout.columns;
    for (const QueryKey& grouping : layout.groupBy) {
        std::erase_if(columns, [&](const QueryKey& key) {
            return key.name().compare(grouping.name(), Qt::CaseInsensitive) == 0;
        });
    }
    return columns;
}

} // namespace

QStringList TableLayout::headings() const {
    QStringList names;
    for (const QueryKey& key : keys()) {
        names << key.name();
    }
    if (!groupBy.empty()) {
        names.insert(std::ssize(groupBy), "count");
    }
    return names;
}

std::vector<QueryKey> TableLayout::keys() const {
    std::vector<QueryKey> all = ownColumns(*this);
    all.insert(all.begin(), groupBy.begin(), groupBy.end());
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
    : headings_(layout.headings()), groupBy_(layout.groupBy) {
    const NodeSet listed = withoutFilledBodies(scene, objects & scene.objects());
    order_ = listed.toVector();
    std::vector<KeyValues> groupings;
    for (const QueryKey& key : layout.groupBy) {
        const KeyValues& values = groupings.emplace_back(scene, key, listed, progress, LayerClass::OfElement);
        if (groups_) {
            groups_->divideBy(values, progress);
        } else {
            groups_.emplace(values, listed, progress);
        }
        totals_.push_back({values.unitIn(order_), key.isMeasure()});
    }
    for (const KeyValues& values : groupings) {
        std::vector<KeyValue>& cells = cells_.emplace_back();
        for (std::size_t group = 0; group < groups_->size(); ++group) {
            cells.push_back(values.of(groups_->objects(group).front()));
        }
    }
    const Layers layers(scene);
    if (groups_) {
        addCounts(scene, layers, layout);
    }
    for (const QueryKey& key : ownColumns(layout)) {
        const KeyValues& values = columns_.emplace_back(scene, key, listed, progress);
        const bool adds = values.addsUpIn(order_);
        const auto isNumber = [&](NodeId id) { return std::holds_alternative<double>(values.of(id)); };
        const Numbers numbers(values, adds && !groups_ ? order_ : std::span<const NodeId>(), progress);
        totals_.push_back({values.unitIn(order_),
                           adds || key.isMeasure() || std::ranges::any_of(order_ | std::views::take(1000), isNumber),
                           adds ? std::optional(numbers.sum.value_or(0)) : std::nullopt, numbers.lacking});
    }

    const std::optional<std::size_t> sorted = layout.sortedColumn();
    if (groups_) {
        addSummaries(layers, progress);
        const qsizetype added = headings_.indexOf(layout.sortedBy); // a "without" column is not in the layout
        const std::vector<KeyValue>& cells = cells_[sorted.value_or(std::max<qsizetype>(added, 0))];
        order_ = orderByValue(
            cells.size(), [&](std::uint32_t group) -> const KeyValue& { return cells[group]; }, layout.descending,
            progress);
    } else if (sorted) {
        order_ = ValueGroups(columns_[*sorted], listed, progress, layout.descending).objects();
    }
}

void ObjectTable::addCounts(const Scene& scene, const Layers& layers, const TableLayout& layout) {
    const std::uint32_t level = std::ranges::max(layout.groupBy, {}, &QueryKey::level).level();
    const std::vector<NodeId> assemblies = level > 0 ? assembliesAt(scene, level) : std::vector<NodeId>();
    std::vector<KeyValue>& counts = cells_.emplace_back();
    for (std::size_t group = 0; group < groups_->size(); ++group) {
        std::unordered_set<NodeId> occurrences;
        if (level > 0) {
            for (const NodeId id : groups_->objects(group)) {
                occurrences.insert(assemblies[id]);
            }
        }
        counts.emplace_back(
            static_cast<double>(level > 0 ? occurrences.size() : layers.count(groups_->objects(group))));
    }
    totals_.push_back({.hasNumbers = true});
}

void ObjectTable::addSummaries(const Layers& layers, Progress& progress) {
    const auto sumOf = [](const std::vector<KeyValue>& cells) {
        double sum = 0;
        for (const KeyValue& cell : cells) {
            sum += std::holds_alternative<double>(cell) ? std::get<double>(cell) : 0;
        }
        return sum;
    };
    std::vector<std::vector<KeyValue>> leftOut;
    for (const KeyValues& values : columns_) {
        Total& total = totals_[cells_.size()];
        std::vector<KeyValue>& cells = cells_.emplace_back(groups_->size());
        std::vector<KeyValue> lacking(groups_->size());
        parallelFor(cells.size(), 4, [&](std::size_t begin, std::size_t end) {
            for (std::size_t group = begin; group < end; ++group) {
                const std::vector<KeyValue> terms = layers.terms(values, groups_->objects(group));
                const Numbers numbers(values.key(), terms, progress);
                if (!total.sum) {
                    cells[group] = sharedOrRange(terms, numbers);
                    continue;
                }
                lacking[group] = static_cast<double>(numbers.lacking);
                cells[group] = numbers.sum ? KeyValue(*numbers.sum) : KeyValue();
            }
        });
        if (total.sum) {
            total.sum = roundedFor(values.key().kind(), sumOf(cells));
            total.lacking = static_cast<std::size_t>(sumOf(lacking));
        }
        if (total.lacking > 0) {
            headings_ << "without " + values.key().name();
            totals_.push_back({.hasNumbers = true});
            leftOut.push_back(std::move(lacking));
        }
    }
    std::ranges::move(leftOut, std::back_inserter(cells_));
}

KeyValue ObjectTable::cell(std::size_t row, std::size_t column) const {
    return groups_ ? cells_[column][order_[row]] : columns_[column].of(order_[row]);
}

std::span<const NodeId> ObjectTable::objectsOf(std::size_t row) const {
    return groups_ ? groups_->objects(order_[row]) : std::span(order_).subspan(row, 1);
}

const QueryKey* ObjectTable::propertyKeyOf(std::size_t column) const {
    const std::size_t firstOwn = groups_ ? groupBy_.size() + 1 : 0; // after the count
    const QueryKey* key = column < groupBy_.size() ? &groupBy_[column] : nullptr;
    if (column >= firstOwn && column - firstOwn < columns_.size() && !(groups_ && totals_[column].sum)) {
        key = &columns_[column - firstOwn].key();
    }
    return key != nullptr && key->kind() == QueryKey::Stated ? key : nullptr;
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
