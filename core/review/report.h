#pragma once

// Clashes as people read them. Positions are along the first model's axes, in metres.
#include "core/base/csv.h"
#include "core/review/groups.h"
#include "core/scene/scene.h"

namespace lariat {

/// A length or coordinate as it is reported: rounded to six decimals.
[[nodiscard]] double asReported(double metres);

/// A row for each of `clashes`, under a row of headings.
[[nodiscard]] std::string clashesAsCsv(const Scene& scene, const ClashRun& run, std::span<const std::uint32_t> clashes,
                                       Csv::Style style = Csv::ForFile);

/// One page of HTML that needs no other file. `pictures` has a PNG for each group, or is empty.
[[nodiscard]] QByteArray clashReport(const Scene& scene, const ClashRun& run, const QString& test,
                                     std::span<const ClashGroup> groups, std::span<const QByteArray> pictures);

} // namespace lariat
