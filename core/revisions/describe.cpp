#include "core/base/error.h"
#include "core/base/units.h"
#include "core/revisions/compare.h"

#include <QStringList>

namespace lariat {
namespace {

QString shortened(std::string_view text) {
    constexpr qsizetype longest = 60;
    const QString whole = QString::fromUtf8(QByteArrayView(text.substr(0, 8 * longest)));
    return whole.size() > longest ? whole.left(longest - 1) + u'…' : whole;
}

QStringList describeProperties(std::vector<PropertyChange> changes, std::size_t mostNamed) {
    // A new value says more than a key that came or went.
    std::ranges::stable_partition(changes, [](const PropertyChange& change) { return change.before && change.after; });
    const auto valueOf = [](const std::optional<std::string_view>& value) {
        return value ? shortened(*value) : Text::tr("(none)");
    };
    QStringList parts;
    for (const PropertyChange& change : std::span(changes).first(std::min(changes.size(), mostNamed))) {
        parts
            << QStringLiteral("%1: %2 → %3").arg(shortened(change.key), valueOf(change.before), valueOf(change.after));
    }
    if (changes.size() > mostNamed) {
        parts << Text::tr("and %1 more").arg(formatCount(changes.size() - mostNamed));
    }
    return parts;
}

} // namespace

const char* wordFor(Fate fate) {
    constexpr std::array<const char*, fates.size()> words{"added", "removed", "moved", "reshaped", "changed"};
    return words.at(static_cast<std::size_t>(fate));
}

QStringList describe(const Difference& difference, Fate fate, const Scene& before, const Scene& after,
                     std::size_t mostProperties) {
    QStringList parts;
    if (fate == Fate::Moved) {
        constexpr double noDistance = 1e-5;
        parts << (difference.distance > noDistance ? Text::tr("by %1").arg(formatLength(difference.distance))
                                                   : Text::tr("turned"));
    }
    if (difference.renamed) {
        parts << Text::tr("name: %1 → %2")
                     .arg(shortened(before.name(difference.before)), shortened(after.name(difference.after)));
    }
    if (difference.otherMaterial) {
        parts << Text::tr("another material");
    }
    if (difference.otherProperties) {
        parts << describeProperties(
            propertyChanges(before.properties(difference.before), after.properties(difference.after)), mostProperties);
    }
    return parts;
}

QString summarize(const Comparison& comparison) {
    QStringList parts;
    for (const Fate fate : fates) {
        if (!comparison[fate].empty()) {
            parts << formatCount(comparison[fate].size()) + ' ' + Text::tr(wordFor(fate));
        }
    }
    parts << Text::tr("%1 unchanged").arg(formatCount(comparison.unchanged));
    return parts.join(", ");
}

} // namespace lariat
