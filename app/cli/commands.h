#pragma once

#include "app/cli/arguments.h"
#include "core/io/document/contents.h"

namespace lariat::cli {

// Each throws `UsageError` or `Error`.

void runInfo(const Arguments& arguments);
void runSelect(const Arguments& arguments);
void runConvert(const Arguments& arguments);

/// Throws `UsageError` unless the command was given `count` files.
void expectFiles(const Arguments& arguments, qsizetype count);

/// Reads the first file, and prints its warnings.
[[nodiscard]] Contents loadInput(const Arguments& arguments);

} // namespace lariat::cli
