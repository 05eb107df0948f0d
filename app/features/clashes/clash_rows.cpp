#include "app/features/clashes/clash_rows.h"

#include "app/editor/editor.h"
#include "app/ui/theme.h"

namespace lariat {
namespace {

QString nameOfStatus(ClashStatus status) {
    const std::array names{Text::tr("New"), Text::tr("Active"), Text::tr("Approved"), Text::tr("Resolved"),
                           Text::tr("Untested")};
    return names.at(static_cast<std::size_t>(status));
}

QColor colourOfStatus(ClashStatus status) {
    const std::array colours{theme::leaving, theme::text, theme::axes[1], theme::axes[1], theme::selected};
    return colours.at(static_cast<std::size_t>(status));
}

QString textOfClash(const ClashRun& run, const Clash& clash, ClashRows::Column column) {
    switch (column) {
    case ClashRows::Element:
    case ClashRows::With:
        return nameOf(run.element(clash, column));
    case ClashRows::Depth:
        return describeDepth(clash);
    case ClashRows::Status:
        return nameOfStatus(clash.status());
    case ClashRows::Storey:
        return storeyOf(run, clash);
    case ClashRows::Models:
        return run.element(clash, 0).model + " × " + run.element(clash, 1).model;
    case ClashRows::Assignee:
        return clash.notes().assignee;
    default:
        return clash.notes().comments.empty() ? QString() : clash.notes().comments.back().text;
    }
}

/// Each distinct text is compared with the others once.
void sortClashes(const ClashRun& run, std::vector<std::uint32_t>& places, ClashRows::Column column,
                 Qt::SortOrder order) {
    std::map<QString, double> ranks;
    std::vector<const double*> ranked;
    const bool isText = column != ClashRows::Depth && column != ClashRows::Status;
    if (isText) {
        for (const std::uint32_t place : places) {
            ranked.push_back(&ranks[textOfClash(run, run.clashes[place], column).toCaseFolded()]);
        }
    }
    for (double next = 0; auto& [text, rank] : ranks) {
        rank = next++;
    }
    std::vector<std::tuple<double, double, std::uint32_t>> keys;
    for (const std::uint32_t place : places) {
        const Clash& clash = run.clashes[place];
        const double depth = clash.depth - clash.gap;
        const double number = column == ClashRows::Depth ? depth : static_cast<int>(clash.status());
        keys.emplace_back((isText ? *ranked[keys.size()] : number) * (order == Qt::AscendingOrder ? 1 : -1), -depth,
                          place);
    }
    std::ranges::sort(keys);
    std::ranges::transform(keys, places.begin(), [](const auto& key) { return std::get<2>(key); });
}

QString commentsAsTip(const ClashRun& run, std::span<const std::uint32_t> clashes) {
    constexpr std::size_t mostShown = 12;
    QString tip;
    const std::vector<Comment> comments = commentsOf(run, clashes);
    for (const Comment& comment : std::span(comments).last(std::min(comments.size(), mostShown))) {
        tip += QStringLiteral("<p><b>%1</b> %2<br>%3</p>")
                   .arg(comment.author.left(80).toHtmlEscaped(), comment.date.date().toString(Qt::ISODate),
                        comment.text.left(1000).toHtmlEscaped());
    }
    return tip;
}

} // namespace

void ClashRows::arrange(std::shared_ptr<const ClashRun> run, const Arrangement& arrangement) {
    std::vector<std::uint32_t> candidates = withStatuses(*run, arrangement.statuses);
    std::vector<std::uint32_t> places = candidates;
    if (arrangement.picked) {
        std::erase_if(places,
                      [&](std::uint32_t place) { return !arrangement.picked->contains(run->clashes[place].id); });
    }
    sortClashes(*run, places, arrangement.sortedBy, arrangement.order);
    std::vector<ClashGroup> groups = groupClashes(*run, places, arrangement.grouping);
    std::vector<Row> rows;
    for (std::uint32_t number = 0; number < groups.size(); ++number) {
        const ClashGroup& group = groups[number];
        if (!group.standsAlone()) {
            rows.push_back({keyOfGroup(group.key), number, none});
        }
        if (group.standsAlone() || arrangement.unfolded.contains(group.key)) {
            for (const std::uint32_t clash : group.clashes) {
                rows.push_back({run->clashes[clash].id, number, clash});
            }
        }
    }

    const bool isAlike = std::ranges::equal(rows, rows_, {}, &Row::key, &Row::key);
    if (!isAlike) {
        beginResetModel();
    }
    run_ = std::move(run);
    candidates_ = std::move(candidates);
    groups_ = std::move(groups);
    rows_ = std::move(rows);
    if (!isAlike) {
        endResetModel();
    } else if (!rows_.empty()) {
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, ColumnCount - 1));
    }
}

std::vector<std::uint32_t> ClashRows::clashesIn(const QItemSelection& rows) const {
    std::vector<std::uint32_t> places;
    IdSet known;
    for (const QItemSelectionRange& range : rows) {
        for (const Row& row : std::span(rows_).subspan(range.top(), range.height())) {
            for (const std::uint32_t place :
                 row.clash == none ? groups_[row.group].clashes : std::span(&row.clash, 1)) {
                if (!known.contains(place)) {
                    known.insert(places.emplace_back(place));
                }
            }
        }
    }
    return places;
}

QString ClashRows::groupAt(int row) const {
    return row >= 0 && row < rowCount() ? groups_[rows_[row].group].key : QString();
}

int ClashRows::rowOf(const QUuid& key) const {
    const auto found = std::ranges::find(rows_, key, &Row::key);
    return found != rows_.end() ? static_cast<int>(found - rows_.begin()) : -1;
}

QString ClashRows::textOfHead(int row, Column column) const {
    const ClashGroup& group = groups_[rows_[row].group];
    const auto clashes = group.clashes | std::views::transform([&](auto place) { return &run_->clashes[place]; });
    const Clash& first = *clashes.front();
    const auto ifShared = [&](const auto& valueOf) {
        return std::ranges::all_of(clashes, [&](const Clash* each) { return valueOf(*each) == valueOf(first); })
                   ? textOfClash(*run_, first, column)
                   : tr("mixed");
    };
    switch (column) {
    case Element:
        return (row + 1 < rowCount() && rows_[row + 1].group == rows_[row].group ? "▾ " : "▸ ") + group.name;
    case With:
        return formatClashes(group.clashes.size());
    case Depth:
        return describeDepth(*std::ranges::max(clashes, {}, [](const Clash* each) { return each->depth - each->gap; }));
    case Status:
        return ifShared([](const Clash& each) { return each.status(); });
    case Storey:
        return ifShared([&](const Clash& each) -> const QString& { return storeyOf(*run_, each); });
    case Assignee:
        return ifShared([](const Clash& each) -> const QString& { return each.notes().assignee; });
    case LastComment:
        return textOfClash(*run_, first, column);
    default:
        return {};
    }
}

QVariant ClashRows::data(const QModelIndex& cell, int role) const {
    const Row& row = rows_[cell.row()];
    const auto column = static_cast<Column>(cell.column());
    const bool isHead = row.clash == none;
    const auto text = [&] {
        const QString whole =
            isHead ? textOfHead(cell.row(), column) : textOfClash(*run_, run_->clashes[row.clash], column);
        return whole.isEmpty() ? whole : displayName(whole.toStdString());
    };
    switch (role) {
    case Qt::DisplayRole:
        return (column == Element && !isHead && !groups_[row.group].standsAlone() ? "    " : "") + text();
    case Qt::ToolTipRole:
        return column == LastComment
                   ? commentsAsTip(*run_, isHead ? groups_[row.group].clashes : std::span(&row.clash, 1))
                   : text();
    case Qt::ForegroundRole:
        if (column == Status && !isHead) {
            return colourOfStatus(run_->clashes[row.clash].status());
        }
        return column == Storey || column == Models || (column == With && isHead) ? theme::dimText : theme::text;
    case Qt::TextAlignmentRole:
        return ((column == Depth ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter).toInt();
    default:
        return {};
    }
}

QVariant ClashRows::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Vertical || role != Qt::DisplayRole) {
        return {};
    }
    return std::array{tr("Element"), tr("With"),   tr("Depth"),       tr("Status"),
                      tr("Storey"),  tr("Models"), tr("Assigned to"), tr("Comment")}
        .at(section);
}

} // namespace lariat
