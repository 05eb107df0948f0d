#pragma once

#include "core/io/import/builder/scene_builder.h"
#include "core/io/import/source.h"

namespace lariat {

/// Knows one format and the builder, and nothing else.
using Reader = void (*)(const Source&, SceneBuilder&);

/// The extensions that have a reader of their own, in lower case and without the dot.
[[nodiscard]] QStringList ownExtensions();

/// Reads a model with the reader for its extension, or with the one that `options` asks for.
/// Throws `Error` with the cause.
[[nodiscard]] SceneData readModel(const Source& source, const ImportOptions& options);

} // namespace lariat
