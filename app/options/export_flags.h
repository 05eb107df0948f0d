#pragma once

#include "app/options/arguments.h"
#include "core/io/export/export.h"

namespace lariat::cli {

// Each is the reverse of the other, so that an export from the window can be a recipe's step.

[[nodiscard]] ExportOptions exportOptionsOf(const Arguments& arguments);
/// Each flag follows a space.
[[nodiscard]] QString flagsOf(const ExportOptions& options);

} // namespace lariat::cli
