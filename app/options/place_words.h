#pragma once

#include "core/select/combine.h"
#include "core/select/query.h"

#include <QString>

namespace lariat::cli {

/// The recipe step that selects with this region, from this very camera.
[[nodiscard]] QString wordsOf(const RegionQuery& query, Combine how);
/// The one that takes the face under a point.
[[nodiscard]] QString wordsOfFaceAt(const PointQuery& query, Combine how);
/// The one that selects the objects, or the faces, that reach into the box.
[[nodiscard]] QString wordsOf(const Section& section, Combine how, Level level = Level::Object);

} // namespace lariat::cli
