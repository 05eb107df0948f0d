#include "core/operations/property_table.h"

#include "core/base/csv.h"
#include "core/base/decoding.h"
#include "core/base/units.h"
#include "core/base/utf8.h"
#include "core/operations/property_changes.h"
#include "core/query/scene_keys.h"
#include "core/query/values.h"
#include "core/scene/ifc_elements.h"
#include "core/scene/models.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <set>

namespace lariat {
namespace {

constexpr std::size_t mostListed = 1000;

using Row = std::vector<std::string>;

/// Whether a spreadsheet may have made `cell` of the number `old` unasked. It drops zeros, writes its own decimal sign,
/// and rounds what is too long for a column.
bool isSameNumber(std::string_view old, const std::string& cell) {
    constexpr std::ptrdiff_t digitsOfRounded = 9;
    const QString text = withPlainDigits(QString::fromStdString(cell), true).trimmed().toLower();
    bool wasNumber = false;
    bool isNumber = false;
    const double before = QByteArrayView(old).toDouble(&wasNumber);
    const double after = text.toDouble(&isNumber);
    if (!wasNumber || !isNumber) {
        return false;
    }
    const QString digits = text.section('e', 0, 0);
    const bool rounded = text.contains('e') || (digits.contains('.') && digits.size() > digitsOfRounded);
    const double lastPlace = text.section('e', 1).toInt() - static_cast<double>(digits.section('.', 1).size());
    const double slack = rounded ? 0.51 * std::pow(10.0, lastPlace) : 0;
    return std::abs(after - before) <= slack;
}

/// Whether `cell` is the kind of date that a spreadsheet makes of a mark such as 1-2 or 3.10 unasked.
bool isMadeADate(const std::string& old, const QString& cell) {
    static const QRegularExpression mark(R"(^\d{1,2}[-/.]\d{1,2}$)");
    static const QRegularExpression date(
        R"(^(\d{1,2}[-./ ]+\p{L}{3,}\.?|\p{L}{3,4}\.?-\d{1,2}|\p{L}{3} \d{2}|\d{1,2}[-./]\d{1,2}[-./]\d{4}|\d{4}[-./]\d{1,2}[-./]\d{1,2})$)");
    return cell.contains(date) && QString::fromStdString(old).contains(mark);
}

bool isUnchanged(const std::string& old, const std::string& cell) {
    const bool wasBoolean = old == "true" || old == "false" || old == "True" || old == "False";
    return cell == old || QByteArrayView(cell).trimmed() == QByteArrayView(asInCell(old)).trimmed() ||
           (wasBoolean && equalIgnoringCase(old, cell)) || isSameNumber(old, cell);
}

/// Whether it is a number whose comma cannot be one between thousands.
bool showsDecimalComma(const std::string& cell) {
    static const QRegularExpression number(R"(^-?[\d.]+,(\d{1,2}|\d{4,})$)");
    return cell.find(',') != std::string::npos && QString::fromStdString(cell).contains(number);
}

/// Finds the objects of a row: by its GUID, or else by its path and its name. A model's label narrows either.
class RowMatcher {
public:
    RowMatcher(const Scene& scene, const std::vector<std::optional<QueryKey>>& keys, Progress& progress) {
        const auto columnWhere = [&](const auto& holds) {
            const auto found = std::ranges::find_if(keys, [&](const auto& key) { return key && holds(*key); });
            return found == keys.end() ? std::vector<std::size_t>()
                                       : std::vector{static_cast<std::size_t>(found - keys.begin())};
        };
        const auto columnsOf = [&](std::initializer_list<QueryKey::Kind> kinds) {
            std::vector<std::size_t> columns;
            for (const QueryKey::Kind kind : kinds) {
                std::ranges::copy(columnWhere([&](const QueryKey& key) { return key.kind() == kind; }),
                                  std::back_inserter(columns));
            }
            return columns;
        };
        byGuid_.columns = columnWhere([](const QueryKey& key) { return isGuidKey(key.propertyKey()); });
        byPath_.columns = columnsOf({QueryKey::Name}).empty() ? std::vector<std::size_t>()
                                                              : columnsOf({QueryKey::Path, QueryKey::Name});
        for (Index* index : {&byGuid_, &byPath_}) {
            if (!index->columns.empty()) {
                std::ranges::copy(columnsOf({QueryKey::ModelLabel}), std::back_inserter(index->columns));
                index->fill(scene, keys, progress);
            }
        }
    }

    /// Rows with the same address find the same objects.
    struct Match {
        std::string address;
        std::span<const NodeId> objects;
        bool byGuid;
    };

    [[nodiscard]] Match find(const Row& row) const {
        const bool hasGuid = !byGuid_.columns.empty() && !row[byGuid_.columns.front()].empty();
        const Index& index = hasGuid || byPath_.columns.empty() ? byGuid_ : byPath_;
        std::string address;
        for (const std::size_t column : index.columns) {
            extend(address, row[column]);
        }
        const auto found = index.objects.find(address);
        return {address, found == index.objects.end() ? std::span<const NodeId>() : found->second, hasGuid};
    }

private:
    static void extend(std::string& address, std::string_view cell) {
        const QByteArrayView text = QByteArrayView(cell).trimmed();
        address.append(address.empty() || text.empty() ? "" : "/").append(text.data(), text.size());
    }

    struct Index {
        std::vector<std::size_t> columns;
        std::unordered_map<std::string, std::vector<NodeId>> objects;

        void fill(const Scene& scene, const std::vector<std::optional<QueryKey>>& keys, Progress& progress) {
            std::vector<KeyValues> values;
            values.reserve(columns.size());
            for (const std::size_t column : columns) {
                values.emplace_back(scene, *keys[column], scene.objects(), progress);
            }
            for (const NodeId id : scene.objects()) {
                progress.report(0.0);
                std::string address;
                for (const KeyValues& value : values) {
                    const bool isGuid = value.key().kind() == QueryKey::Stated;
                    extend(address, isGuid ? std::string(guidOf(scene, id)) : asInCell(textOf(value.of(id))));
                }
                if (!address.empty()) {
                    objects[address].push_back(id);
                }
            }
        }
    };

    Index byGuid_;
    Index byPath_;
};

/// The first row that has a heading by which objects are found. A title may stand above it.
Row takeHeadings(CsvReader& csv) {
    constexpr int mostTitleRows = 10;
    const auto findsObjects = [](const std::string& cell) {
        const QueryKey key(QString::fromStdString(cell).trimmed());
        return key.kind() == QueryKey::Name || isGuidKey(key.propertyKey());
    };
    for (int above = 0; above <= mostTitleRows; ++above) {
        if (Row row = csv.nextRow(); std::ranges::any_of(row, findsObjects)) {
            return row;
        }
    }
    throw Error(Text::tr("The table does not say which objects its rows are. It needs a column IFC GUID, or the "
                         "columns path and name."));
}

/// The key of each column. One without a heading has none.
std::vector<std::optional<QueryKey>> keysOf(const Row& headings) {
    std::vector<std::optional<QueryKey>> keys;
    QStringList names;
    for (const std::string& heading : headings) {
        const QString name = QString::fromStdString(heading).trimmed();
        if (!name.isEmpty() && names.contains(name, Qt::CaseInsensitive)) {
            throw Error(Text::tr("The table has two columns called %1.").arg(name.left(200)));
        }
        names << name;
        keys.push_back(name.isEmpty() ? std::nullopt : std::optional(QueryKey(name)));
    }
    return keys;
}

class TableReader {
public:
    TableReader(const Scene& scene, std::string_view text, const QString& name, Progress& progress)
        : scene_(scene), progress_(progress), size_(text.size()), csv_(text), keys_(keysOf(takeHeadings(csv_))),
          matcher_(scene, keys_, progress), changes_(scene),
          result_{Edit(scene, Text::tr("Take properties from %1").arg(name))} {}

    TableChanges read() && {
        gatherRows();
        if (claims_.empty()) {
            throw Error(
                Text::tr("None of the table's rows finds an object. %1").arg(result_.problems.value(0)).trimmed());
        }
        for (const Claim& claim : claims_) {
            progress_.report(0.5 +
                             0.5 * static_cast<double>(&claim - claims_.data()) / static_cast<double>(claims_.size()));
            take(claim);
        }
        changes_.putInto(result_.edit);
        result_.edit.report = summary();
        return std::move(result_);
    }

private:
    /// The rows that name the same objects.
    struct Claim {
        RowMatcher::Match match;
        std::vector<std::pair<std::size_t, Row>> rows{};
    };

    void gatherRows() {
        std::unordered_map<const NodeId*, std::size_t> places;
        for (Row row = csv_.nextRow(); !row.empty(); row = csv_.nextRow()) {
            progress_.report(size_ - csv_.bytesLeft(), 2 * size_);
            const auto isEmpty = [](const std::string& cell) { return cell.empty(); };
            if (!std::ranges::all_of(row | std::views::drop(keys_.size()), isEmpty)) {
                complain(csv_.rowNumber(), Text::tr("It has more cells than there are headings."));
                continue;
            }
            row.resize(keys_.size());
            hasDecimalCommas_ = hasDecimalCommas_ || std::ranges::any_of(row, showsDecimalComma);
            RowMatcher::Match match = matcher_.find(row);
            if (match.objects.empty()) {
                ++unmatched_;
                complain(csv_.rowNumber(),
                         Text::tr("No object is “%1”.").arg(QString::fromStdString(match.address).left(200)));
                continue;
            }
            const auto [place, isNew] = places.try_emplace(match.objects.data(), claims_.size());
            if (isNew) {
                claims_.push_back({std::move(match)});
            }
            claims_[place->second].rows.emplace_back(csv_.rowNumber(), std::move(row));
        }
    }

    void take(const Claim& claim) {
        for (std::size_t column = 0; column < keys_.size(); ++column) {
            const std::optional<QueryKey>& key = keys_[column];
            const bool renames = key && key->kind() == QueryKey::Name && claim.match.byGuid;
            if (renames || (key && key->kind() == QueryKey::Stated && !isGuidKey(key->propertyKey()))) {
                takeColumn(claim, column, *key);
            }
        }
    }

    [[nodiscard]] std::string present(NodeId id, const QueryKey& key) const {
        return key.kind() == QueryKey::Name ? scene_.name(id) : textOf(statedValue(key.findFor(scene_, id, standIns_)));
    }

    /// Objects that no row can tell apart take a value only if it is meant for all of them.
    void takeColumn(const Claim& claim, std::size_t column, const QueryKey& key) {
        const std::span<const NodeId> objects = claim.match.objects;
        const auto& [number, first] = claim.rows.front();
        const bool agree = std::ranges::all_of(
            claim.rows, [&, &cell = first[column]](const auto& row) { return row.second[column] == cell; });
        if (agree && (claim.match.byGuid || claim.rows.size() >= objects.size())) {
            for (const NodeId id : objects) {
                takeCell(number, id, key, first[column]);
            }
            return;
        }
        std::unordered_set<std::string> known;
        for (const NodeId id : objects) {
            known.insert(present(id, key));
        }
        const auto isNews = [&](const auto& row) {
            const std::string& cell = row.second[column];
            return !known.contains(cell) &&
                   std::ranges::none_of(known, [&](const std::string& old) { return isUnchanged(old, cell); });
        };
        if (const auto news = std::ranges::find_if(claim.rows, isNews); news != claim.rows.end()) {
            const QString address = QString::fromStdString(claim.match.address).left(200);
            complain(news->first, objects.size() == 1
                                      ? Text::tr("Several rows are of “%1”, and differ in %2.").arg(address, key.name())
                                      : Text::tr("%1 are “%2”, so there is no telling whose %3 is meant.")
                                            .arg(formatObjects(objects.size()), address, key.name()));
        }
    }

    void takeCell(std::size_t row, NodeId id, const QueryKey& key, const std::string& cell) try {
        std::string before = present(id, key);
        const QString text = QString::fromStdString(cell).trimmed();
        const bool renames = key.kind() == QueryKey::Name;
        if (isUnchanged(before, cell) || (renames && text.isEmpty())) {
            return;
        }
        if (isMadeADate(before, text)) {
            throw Error(Text::tr("“%1” looks like the date that a spreadsheet makes of “%2”, and was not taken.")
                            .arg(text, QString::fromStdString(before)));
        }
        const Property* const change =
            renames ? nullptr : &changes_.valueFor(id, key, text, hasDecimalCommas_ || csv_.separator() == ';');
        static const QRegularExpression grouped(R"(^-?[1-9]\d{0,2}\.\d{3}$)");
        if (hasDecimalCommas_ && !renames && change->type != Property::Text && text.contains(grouped)) {
            throw Error(Text::tr("In a table with decimal commas, “%1” may mean thousands. Write it without the point.")
                            .arg(text));
        }
        std::string after(renames ? text.toStdString() : change->value);
        if (after == before) {
            return;
        }
        if (scene_.locked().contains(id)) {
            throw Error(Text::tr("“%1” is locked.").arg(QString::fromStdString(scene_.name(id)).left(200)));
        }
        if (renames) {
            result_.edit.patch.names.set(id, after);
        } else {
            changes_.add(id, *change);
        }
        changed_.insert(id);
        if (takenKeys_.insert(key.name()).second && !anyObjectHas(key, scene_, scene_.objects(), progress_)) {
            newKeys_ << key.name().left(100);
        }
        if (++result_.cellCount <= mostListed) {
            const QString name = renames ? key.name() : toQString(change->key);
            result_.cells.push_back({row, id, name, std::move(before), std::move(after)});
        }
    } catch (const Error& refusal) {
        complain(row, messageOf(refusal));
    }

    void complain(std::size_t row, const QString& what) {
        if (++result_.problemCount <= mostListed) {
            result_.problems << Text::tr("Row %1: %2").arg(QString::number(row), what);
        }
    }

    [[nodiscard]] QString summary() const {
        QStringList parts{result_.cellCount == 0
                              ? Text::tr("The table changes nothing.")
                              : Text::tr("Values changed: %1, of %2.")
                                    .arg(formatCount(result_.cellCount), formatObjects(changed_.size()))};
        if (!newKeys_.empty()) {
            parts << Text::tr("New properties: %1.").arg(newKeys_.mid(0, 20).join(", "));
        }
        if (unmatched_ > 0) {
            parts << Text::tr("Rows that find nothing: %1.").arg(formatCount(unmatched_));
        }
        if (result_.problemCount > unmatched_) {
            parts << Text::tr("Not taken for other reasons: %1.").arg(formatCount(result_.problemCount - unmatched_));
        }
        return parts.join(' ');
    }

    const Scene& scene_;
    Progress& progress_;
    std::size_t size_;
    CsvReader csv_;
    std::vector<std::optional<QueryKey>> keys_;
    RowMatcher matcher_;
    PropertyChanges changes_;
    StandIns standIns_ = standInsOf(scene_);
    TableChanges result_;
    std::vector<Claim> claims_;
    NodeSet changed_;
    std::set<QString> takenKeys_;
    QStringList newKeys_; ///< that no object had, which may be slips
    bool hasDecimalCommas_ = false;
    std::size_t unmatched_ = 0;
};

} // namespace

TableChanges readPropertyTable(const Scene& scene, const QString& path, const QString& encoding, Progress& progress) {
    constexpr int mostMebibytes = 512;
    const QByteArray text = readTextFile(path, mostMebibytes, encoding);
    return TableReader(scene, {text.constData(), static_cast<std::size_t>(text.size())}, QFileInfo(path).fileName(),
                       progress)
        .read();
}

} // namespace lariat
