#pragma once

#include "core/steps/picture_step.h"

namespace lariat {

/// Whether the arguments, without the program's name, ask for something that needs no window.
[[nodiscard]] bool isCommandLine(const QStringList& arguments);

/// On Windows, whose shells leave that to the program, each `*` and `?` in a file's name is expanded. A pattern that
/// matches nothing stays.
[[nodiscard]] QStringList withWildcardsExpanded(const QStringList& paths);

/// Runs it and returns the exit status. Needs a `QCoreApplication`.
[[nodiscard]] int runCommandLine(const QStringList& arguments, const DrawPictures& draw = {});

} // namespace lariat
