#pragma once

// All of these are made from the tables of commands, steps, options and operations.
#include "app/cli/command.h"

namespace lariat::cli {

/// The list of commands.
[[nodiscard]] QString overviewHelp();
[[nodiscard]] QString commandHelp(const CommandKind& command);

/// docs/options.md.
[[nodiscard]] QString markdownReference();
[[nodiscard]] QString manPage();

} // namespace lariat::cli
