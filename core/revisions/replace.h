#pragma once

#include "core/base/progress.h"
#include "core/document/edit.h"
#include "core/revisions/counterpart.h"

namespace lariat {

/// Puts the models of `file`, which has no removed rows, in the place of their counterpart. Each node that is in both
/// takes over whether it is hidden, locked and selected, its sets and its measurements. The report says what differs.
[[nodiscard]] Edit replaceWithRevision(const Scene& scene, const NodeSet& selection, const Counterpart& counterpart,
                                       const Scene& file, const QString& label, Progress& progress);

} // namespace lariat
