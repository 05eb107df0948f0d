#include "core/review/clash_tests.h"

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/query/query.h"

#include <numeric>

namespace lariat {

bool isCalled(const ClashTest& test, const QString& name) {
    return name.compare(QString::fromStdString(test.name), Qt::CaseInsensitive) == 0;
}

std::vector<std::size_t> allTests(const Review& review) {
    std::vector<std::size_t> all(review.tests.size());
    std::iota(all.begin(), all.end(), 0);
    return all;
}

std::vector<std::size_t> testsCalled(const Review& review, const QString& name) {
    std::vector<std::size_t> found;
    QStringList names;
    for (const ClashTest& test : review.tests) {
        names << QString::fromStdString(test.name);
        if (name.isEmpty() || name == "*" || isCalled(test, name)) {
            found.push_back(names.size() - 1);
        }
    }
    if (found.empty()) {
        throw Error(
            names.empty()
                ? Text::tr("The document has no clash tests.")
                : Text::tr("There is no clash test \"%1\". The first are: %2.").arg(name, names.mid(0, 8).join(", ")));
    }
    return found;
}

bool areUpToDate(const Review& review, std::span<const std::size_t> tests, const Scene& scene) {
    return std::ranges::all_of(tests, [&](std::size_t test) { return review.tests[test].run->stamp == scene.stamp(); });
}

std::shared_ptr<const ClashRun> combined(const Review& review, std::span<const std::size_t> tests) {
    if (tests.size() == 1) {
        return review.tests[tests.front()].run;
    }
    ClashRun all;
    std::unordered_map<NodeId, std::uint32_t> objects;
    std::map<QUuid, std::size_t> known;
    for (const std::size_t test : tests) {
        const ClashRun& run = *review.tests[test].run;
        std::vector<std::uint32_t> places;
        for (const ClashElement& element : run.elements) {
            const auto next = static_cast<std::uint32_t>(all.elements.size());
            const std::uint32_t place =
                element.node == none ? next : objects.try_emplace(element.node, next).first->second;
            if (places.emplace_back(place) == next) {
                all.elements.append(element);
            }
        }
        for (Clash clash : run.clashes) {
            clash.elements = {places[clash.elements[0]], places[clash.elements[1]]};
            const auto [entry, isNew] = known.try_emplace(clash.id, all.clashes.size());
            if (isNew) {
                all.clashes.push_back(std::move(clash));
            } else if (clash.outcome == Clash::Found && all.clashes[entry->second].outcome != Clash::Found) {
                all.clashes[entry->second] = std::move(clash);
            }
        }
    }
    return std::make_shared<const ClashRun>(std::move(all));
}

ClashRules betweenModels(const QString& first, const QString& second) {
    const QueryKey key("model");
    return {queryForValue(key, first.toStdString()), queryForValue(key, second.toStdString())};
}

std::size_t testBetween(const Review& review, const QString& first, const QString& second) {
    const ClashRules sides = betweenModels(first, second);
    const auto found = std::ranges::find_if(review.tests, [&](const ClashTest& test) {
        return std::minmax(test.rules.between, test.rules.against) == std::minmax(sides.between, sides.against);
    });
    return found - review.tests.begin();
}

const char* wordOfStatus(ClashStatus status) {
    return std::array{"new", "active", "approved", "resolved", "untested"}.at(static_cast<std::size_t>(status));
}

ClashCounts::ClashCounts(const ClashRun& run) {
    for (const Clash& clash : run.clashes) {
        ++all.at(static_cast<std::size_t>(clash.status()));
    }
}

std::size_t ClashCounts::open() const {
    std::size_t count = 0;
    for (std::size_t status = 0; status < all.size(); ++status) {
        count += isOpen(static_cast<ClashStatus>(status)) ? all.at(status) : 0;
    }
    return count;
}

QString ClashCounts::text() const {
    const std::array forms{Text::tr("%1 new"), Text::tr("%1 active"), Text::tr("%1 approved"), Text::tr("%1 resolved"),
                           Text::tr("%1 untested")};
    QStringList parts;
    for (std::size_t status = 0; status < all.size(); ++status) {
        if (all.at(status) > 0) {
            parts << forms.at(status).arg(formatCount(all.at(status)));
        }
    }
    return parts.empty() ? Text::tr("none") : parts.join(", ");
}

} // namespace lariat
