#pragma once

#include "app/options/arguments.h"
#include "core/io/export/inputs.h"
#include "core/query/table.h"

namespace lariat::cli {

/// The table of the listed `keys`, as --by, --sort and --descending shape it. Throws `UsageError`.
[[nodiscard]] TableLayout tableLayoutOf(const QString& keys, const Arguments& arguments);
/// The reverse: what follows the file in a recipe's step.
[[nodiscard]] QString wordsOf(const TableLayout& layout);

/// As CSV, unless that would replace one of `inputs`.
void writeTable(const QString& path, const ObjectTable& table, const Inputs& inputs, Progress& progress);

} // namespace lariat::cli
