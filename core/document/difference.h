#pragma once

#include "core/document/edit.h"

namespace lariat {

/// One edit that does what several did. `after` is a copy of `before` to which they were applied, and that has not been
/// renumbered.
[[nodiscard]] Edit editBetween(const Scene& before, const Scene& after, const QString& label);

} // namespace lariat
