#pragma once

#include "core/base/progress.h"
#include "core/io/document/contents.h"

namespace lariat {

/// The bytes of a `.lariat` file, as docs/document-format.md describes them.
[[nodiscard]] QByteArray encode(const Contents& contents);

/// Throws `Error`, with the reason, unless `bytes` is a whole and consistent document of a known version.
[[nodiscard]] Contents decode(QByteArrayView bytes);

/// Whether the file's name ends in `.lariat`.
[[nodiscard]] bool isDocumentPath(const QString& path);

/// Errors name the file.
[[nodiscard]] Contents readDocument(const QString& path);

/// Replaces the file in one step: whatever goes wrong, the old one stays whole. Errors name the file.
void writeDocument(const QString& path, const Contents& contents);

} // namespace lariat
