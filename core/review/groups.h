#pragma once

#include "core/scene/review.h"

#include <span>

namespace lariat {

/// With `Hand`, a clash that the user has put in no group stands alone.
enum class Grouping : std::uint8_t { Hand, Element, Storey, System };

/// What one BCF topic, or one part of a report, is about.
struct ClashGroup {
    QString key;                          ///< what its clashes have in common. Null for a clash that stands alone
    QString name;                         ///< the same for people
    std::vector<std::uint32_t> clashes{}; ///< places in the run

    [[nodiscard]] bool standsAlone() const { return key.isNull(); }
    /// The same from week to week. `test` is the name of that from which the clashes are.
    [[nodiscard]] QUuid id(const ClashRun& run, const QString& test) const;
    [[nodiscard]] QString title(const ClashRun& run) const;
};

/// Groups and their clashes keep the order of `clashes`. By element, a clash goes under the one that has more of them,
/// which is more likely to be at fault.
[[nodiscard]] std::vector<ClashGroup> groupClashes(const ClashRun& run, std::span<const std::uint32_t> clashes,
                                                   Grouping grouping);

/// The places of its clashes that have one of `statuses`, or of all if there are none.
[[nodiscard]] std::vector<std::uint32_t> withStatuses(const ClashRun& run, std::span<const ClashStatus> statuses = {});
/// The open ones first, and of those the deepest or nearest.
[[nodiscard]] std::vector<std::uint32_t> byUrgency(const ClashRun& run, std::vector<std::uint32_t> clashes);

/// Those of all `clashes`, each once, and the oldest first.
[[nodiscard]] std::vector<Comment> commentsOf(const ClashRun& run, std::span<const std::uint32_t> clashes);
[[nodiscard]] const QString& storeyOf(const ClashRun& run, const Clash& clash);
/// "1 clash" or "3,339 clashes".
[[nodiscard]] QString formatClashes(std::size_t count);
/// "50 mm", or "gap of 20 mm".
[[nodiscard]] QString describeDepth(const Clash& clash);
/// Its name, or whatever else is known of it.
[[nodiscard]] QString nameOf(const ClashElement& element);

} // namespace lariat
