#include "core/review/groups.h"

#include "core/base/error.h"
#include "core/base/guid.h"
#include "core/base/units.h"
#include "core/review/runs.h"

#include <set>

namespace lariat {
namespace {

/// Without its clashes.
ClashGroup groupOf(const ClashRun& run, const Clash& clash, Grouping grouping, std::span<const std::uint32_t> counts) {
    const auto named = [](const char* kind, const QString& name, const QString& otherwise) {
        return ClashGroup{kind + name, name.isEmpty() ? otherwise : name};
    };
    switch (grouping) {
    case Grouping::Element: {
        const ClashElement& owner = run.element(clash, counts[clash.elements[1]] > counts[clash.elements[0]] ? 1 : 0);
        return {"element " + (owner.address.isEmpty() ? owner.guid : owner.model + owner.address), nameOf(owner)};
    }
    case Grouping::Storey: {
        static const QString noStorey = Text::tr("No storey");
        return named("storey ", storeyOf(run, clash), noStorey);
    }
    case Grouping::System: {
        static const QString noSystem = Text::tr("No system");
        return named("system ", run.element(clash, run.element(clash, 0).system.isEmpty() ? 1 : 0).system, noSystem);
    }
    default:
        return clash.notes().group.isEmpty() ? ClashGroup() : named("group ", clash.notes().group, {});
    }
}

} // namespace

QUuid ClashGroup::id(const ClashRun& run, const QString& test) const {
    return standsAlone() ? run.clashes[clashes.front()].id
                         : QUuid::fromString(uuidFrom((test.toCaseFolded() + '\n' + key).toStdString()));
}

QString ClashGroup::title(const ClashRun& run) const {
    const Clash& first = run.clashes[clashes.front()];
    if (standsAlone()) {
        return QStringLiteral("%1 × %2").arg(nameOf(run.element(first, 0)), nameOf(run.element(first, 1)));
    }
    return name + ": " + formatClashes(clashes.size());
}

std::vector<ClashGroup> groupClashes(const ClashRun& run, std::span<const std::uint32_t> clashes, Grouping grouping) {
    std::vector<std::uint32_t> counts(run.elements.size());
    for (const Clash& clash : run.clashes) { // of all, so that approving some moves no others
        ++counts[clash.elements[0]];
        ++counts[clash.elements[1]];
    }
    std::vector<ClashGroup> groups;
    std::unordered_map<QString, std::size_t> places;
    for (const std::uint32_t clash : clashes) {
        ClashGroup group = groupOf(run, run.clashes[clash], grouping, counts);
        const std::size_t place =
            group.standsAlone() ? groups.size() : places.try_emplace(group.key, groups.size()).first->second;
        if (place == groups.size()) {
            groups.push_back(std::move(group));
        }
        groups[place].clashes.push_back(clash);
    }
    return groups;
}

std::vector<std::uint32_t> withStatuses(const ClashRun& run, std::span<const ClashStatus> statuses) {
    std::vector<std::uint32_t> places;
    for (std::uint32_t place = 0; place < run.clashes.size(); ++place) {
        if (statuses.empty() || std::ranges::count(statuses, run.clashes[place].status()) > 0) {
            places.push_back(place);
        }
    }
    return places;
}

std::vector<std::uint32_t> byUrgency(const ClashRun& run, std::vector<std::uint32_t> clashes) {
    std::ranges::sort(clashes, {}, [&](std::uint32_t place) {
        const Clash& clash = run.clashes[place];
        return std::tuple(!isOpen(clash.status()), clash.gap - clash.depth, place);
    });
    return clashes;
}

std::vector<Comment> commentsOf(const ClashRun& run, std::span<const std::uint32_t> clashes) {
    std::vector<Comment> comments;
    std::set<decltype(Comment().key())> known;
    for (const std::uint32_t place : clashes) {
        std::ranges::copy_if(run.clashes[place].notes().comments, std::back_inserter(comments),
                             [&](const Comment& comment) { return known.insert(comment.key()).second; });
    }
    std::ranges::stable_sort(comments, std::less(), &Comment::date);
    return comments;
}

const QString& storeyOf(const ClashRun& run, const Clash& clash) {
    return run.element(clash, run.element(clash, 0).storey.isEmpty() ? 1 : 0).storey;
}

QString formatClashes(std::size_t count) {
    return count == 1 ? Text::tr("1 clash") : Text::tr("%1 clashes").arg(formatCount(count));
}

QString describeDepth(const Clash& clash) {
    if (clash.depth > 0) {
        return formatLength(clash.depth);
    }
    return clash.limit.gap ? Text::tr("gap of %1").arg(formatLength(clash.gap, std::max(clash.gap, 1e-3))) : QString();
}

QString nameOf(const ClashElement& element) {
    for (const QString& text : {element.name, element.ifcClass, element.guid}) {
        if (!text.isEmpty()) {
            return text;
        }
    }
    return element.address;
}

} // namespace lariat
