#pragma once

#include "app/options/destination.h"
#include "app/options/picture_flags.h"
#include "core/io/document/contents.h"

namespace lariat::cli {

// Each throws `UsageError` or `Error`.

void runInfo(const Arguments& arguments);
void runSelect(const Arguments& arguments);
void runConvert(const Arguments& arguments);
void runClashes(const Arguments& arguments);
void runRecipe(const Arguments& arguments, const TakePicture& take);
void runCompare(const Arguments& arguments);
void runPicture(const Arguments& arguments, const TakePicture& take);

/// Throws `UsageError` unless the command was given `count` files.
void expectFiles(const Arguments& arguments, qsizetype count);

/// Reads one of the files, or the first, and prints its warnings.
[[nodiscard]] Contents loadInput(const Arguments& arguments, const QString& path);
[[nodiscard]] Contents loadInput(const Arguments& arguments);

/// Where the options say to write, checked. `file` may be empty.
[[nodiscard]] Destination destinationOf(const Arguments& arguments, const QString& file);
/// Prints what there is to say of it.
void writeOutput(const Destination& destination, const Contents& contents);

} // namespace lariat::cli
