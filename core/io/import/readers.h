#pragma once

#include "core/io/import/builder/scene_builder.h"
#include "core/io/import/source.h"

namespace lariat {

/// Knows one format and the builder, and nothing else.
using Reader = void (*)(const Source&, SceneBuilder&);

/// The extensions that have a reader of their own, in lower case and without the dot.
[[nodiscard]] QStringList ownExtensions();

/// Reads a model with the reader for its extension, or with the one that its options ask for.
/// Throws `Error` with the cause.
[[nodiscard]] SceneData readModel(const Source& source);

/// Imports a model in this process, which a bad file can crash or hang: all but the helper and tests want `load`.
/// Throws `Error` with the cause. LC_NUMERIC must be "C".
[[nodiscard]] Contents importModel(const QString& path, const ImportOptions& options, Progress& progress,
                                   Warnings& warnings, Cleanup cleanup = Cleanup::Free,
                                   const step::Kernel* kernel = nullptr);

} // namespace lariat
