#pragma once

#include "core/io/import/load.h"
#include "core/io/import/source.h"

namespace lariat {

/// Imports a model in this process, which a bad file can crash or hang: all but the helper and tests want `load`.
/// Throws `Error` with the cause. LC_NUMERIC must be "C".
[[nodiscard]] Contents importModel(const QString& path, const ImportOptions& options, Progress& progress,
                                   Cleanup cleanup = Cleanup::Free, const step::Kernel* kernel = nullptr);

} // namespace lariat
