#include "core/query/legend.h"

#include "core/base/csv.h"
#include "core/base/units.h"
#include "core/query/evaluate.h"
#include "core/query/values.h"

namespace lariat {
namespace {

using LegendColour = glm::u8vec3;

// None is the orange of the selection.
constexpr std::array<LegendColour, 12> distinctHues{{{78, 143, 232},
                                                     {98, 190, 96},
                                                     {226, 84, 88},
                                                     {238, 214, 84},
                                                     {166, 112, 222},
                                                     {64, 198, 200},
                                                     {240, 140, 196},
                                                     {158, 112, 76},
                                                     {184, 220, 120},
                                                     {76, 88, 186},
                                                     {176, 56, 132},
                                                     {36, 132, 108}}};
constexpr std::size_t mostTextRows = 3 * distinctHues.size();

/// The hues, then paler ones, then darker ones.
LegendColour distinctColour(std::size_t number) {
    const Vec3 hue(distinctHues.at(number % distinctHues.size()));
    return {std::array{hue, glm::mix(hue, Vec3(255), 0.55), hue * 0.58}.at(number / distinctHues.size())};
}

/// From dark to light, so that the order shows without telling hues apart.
LegendColour risingColour(std::size_t number, std::size_t count) {
    constexpr std::array<Vec3, 5> stops{
        {{88, 48, 150}, {56, 108, 190}, {40, 168, 168}, {116, 208, 96}, {250, 232, 72}}};
    const double place =
        count > 1 ? static_cast<double>(number * (stops.size() - 1)) / static_cast<double>(count - 1) : 1;
    const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    return {glm::mix(stops.at(below), stops.at(below + 1), place - static_cast<double>(below))};
}

/// A round number above `low`, and close under or at `high`.
double roundNumberUpTo(double high, double low) {
    const double step = std::pow(10.0, std::floor(std::log10(high / 2 - low / 2)));
    const double round = roundedFor(QueryKey::Stated, std::floor(high / step + 1e-9) * step);
    return round > low && round <= high ? round : high;
}

class LegendMaker {
public:
    LegendMaker(const Scene& scene, const QueryKey& key, Progress& progress)
        : key_(key), groups_(KeyValues(scene, key, scene.objects(), progress), scene.objects(), progress) {}

    std::vector<LegendRow> make() && {
        constexpr std::size_t mostNumberRows = 12;
        const std::size_t numbersEnd = endOfRun<double>(0);
        const std::size_t textsEnd = endOfRun<std::string>(numbersEnd);
        if (numbersEnd > mostNumberRows) {
            addRanges(numbersEnd);
        } else {
            addNumbers(numbersEnd);
        }
        for (std::size_t row = 0; row < rows_.size(); ++row) {
            rows_[row].colour = risingColour(row, rows_.size());
        }
        addTexts(numbersEnd, textsEnd);
        if (textsEnd < groups_.size()) {
            rows_.push_back(
                {Text::tr("No value"), {112, 116, 126}, objectsOf(textsEnd, groups_.size()), "not has " + key_.text()});
        }
        return std::move(rows_);
    }

private:
    template <class Kind>
    [[nodiscard]] std::size_t endOfRun(std::size_t group) const {
        while (group < groups_.size() && std::holds_alternative<Kind>(groups_.value(group))) {
            ++group;
        }
        return group;
    }

    [[nodiscard]] double numberOf(std::size_t group) const { return std::get<double>(groups_.value(group)); }

    [[nodiscard]] NodeSet objectsOf(std::size_t begin, std::size_t end) const {
        NodeSet objects;
        for (std::size_t group = begin; group < end; ++group) {
            objects.insert(groups_.objects(group));
        }
        return objects;
    }

    [[nodiscard]] QString withUnit(double number) const {
        return (QString::fromStdString(plainNumber(number)) + ' ' + key_.unit()).trimmed();
    }

    [[nodiscard]] QString term(const char* symbol, double number) const {
        return QStringLiteral("%1 %2 %3").arg(key_.text(), symbol, QString::fromStdString(plainNumber(number)));
    }

    void addNumbers(std::size_t end) {
        for (std::size_t group = 0; group < end; ++group) {
            rows_.push_back({withUnit(numberOf(group)), {}, objectsOf(group, group + 1), term("=", numberOf(group))});
        }
    }

    /// Rising, with some value below each and some from the last on. There is at least one.
    [[nodiscard]] std::vector<double> rangeLimits(std::size_t end) const {
        constexpr std::size_t mostRanges = 8;
        std::size_t left = 0;
        for (std::size_t group = 0; group < end; ++group) {
            left += groups_.objects(group).size();
        }
        std::vector<double> limits;
        std::size_t first = 0;
        std::size_t taken = 0;
        for (std::size_t group = 0; group < end; ++group) {
            const std::size_t size = groups_.objects(group).size();
            if (taken > 0 && (taken + size / 2) * (mostRanges - limits.size()) >= left) {
                limits.push_back(roundNumberUpTo(numberOf(group), numberOf((first + 3 * group) / 4)));
                left -= std::exchange(taken, 0);
                first = group;
            }
            taken += size;
        }
        return limits;
    }

    void addRanges(std::size_t end) {
        const std::vector<double> limits = rangeLimits(end);
        rows_.push_back({Text::tr("under %1").arg(withUnit(limits.front())), {}, {}, term("<", limits.front())});
        for (std::size_t i = 1; i < limits.size(); ++i) {
            rows_.push_back({Text::tr("%1 to under %2")
                                 .arg(QString::fromStdString(plainNumber(limits[i - 1])), withUnit(limits[i])),
                             {},
                             {},
                             term(">=", limits[i - 1]) + " and " + term("<", limits[i])});
        }
        rows_.push_back({Text::tr("%1 and over").arg(withUnit(limits.back())), {}, {}, term(">=", limits.back())});
        for (std::size_t group = 0; group < end; ++group) {
            rows_[std::ranges::upper_bound(limits, numberOf(group)) - limits.begin()].objects.insert(
                groups_.objects(group));
        }
    }

    void addTexts(std::size_t begin, std::size_t end) {
        std::vector<std::size_t> order(end - begin);
        std::iota(order.begin(), order.end(), begin);
        std::ranges::stable_sort(order, std::greater(),
                                 [&](std::size_t group) { return groups_.objects(group).size(); });
        const std::span<std::size_t> common = std::span(order).first(std::min(order.size(), mostTextRows));
        std::ranges::sort(common);
        for (std::size_t i = 0; i < common.size(); ++i) {
            const auto& text = std::get<std::string>(groups_.value(common[i]));
            rows_.push_back({text.empty() ? Text::tr("Empty") : QString::fromStdString(text), distinctColour(i),
                             objectsOf(common[i], common[i] + 1), queryForValue(key_, text)});
        }
        if (const std::span<std::size_t> rare = std::span(order).subspan(common.size()); !rare.empty()) {
            rows_.push_back({Text::tr("Other values (%1)").arg(formatCount(rare.size())), {214, 214, 208}, {}});
            for (const std::size_t group : rare) {
                rows_.back().objects.insert(groups_.objects(group));
            }
        }
    }

    const QueryKey& key_;
    ValueGroups groups_;
    std::vector<LegendRow> rows_;
};

} // namespace

std::vector<LegendRow> legendOf(const Scene& scene, const QueryKey& key, Progress& progress) {
    return LegendMaker(scene, key, progress).make();
}

bool queryFindsJust(const LegendRow& row, const SceneIndex& index, Progress& progress) {
    try {
        return !row.query.isEmpty() && (evaluate(Query::parse(row.query), index, {}, progress) &
                                        index.scene().objects()) == (row.objects & index.scene().selectable());
    } catch (const QueryError&) { // a value may be longer than a query can be
        return false;
    }
}

} // namespace lariat
