#pragma once

#include "core/base/error.h"
#include "core/base/progress.h"
#include "core/io/lariat/contents.h"

namespace lariat {

/// As docs/development/document-format.md describes it, but with the paths of sources as they are: for the clipboard
/// and the helper.
[[nodiscard]] QByteArray encode(const Contents& contents);

/// Throws `Error`, with the reason, unless `bytes` is a whole and consistent document of a known version.
[[nodiscard]] Contents decode(QByteArrayView bytes);

/// Whether the file's name ends in `.lariat`.
[[nodiscard]] bool isDocumentPath(const QString& path);

/// Absolute, with the links among its folders followed. The file itself may be a link that is pointed elsewhere later.
[[nodiscard]] QString withRealFolder(const QString& path);

/// Those of a document at `path`, from which its sources are named. Throws `Error` if it could not be opened again.
[[nodiscard]] QByteArray documentBytes(const QString& path, Contents contents);

/// Errors name the file. It does not look at the sources.
[[nodiscard]] Contents readDocument(const QString& path);

/// Tells one content of a document's file from another by its length and its checksum, whatever its times say.
/// Empty if there is no file.
[[nodiscard]] QByteArray stampOf(const QString& path);

/// A file is not the one that was to be replaced.
struct DocumentChanged : Error {
    DocumentChanged(const QString& path, QByteArray found)
        : Error(Text::tr("%1 has been changed elsewhere.").arg(path)), stamp(std::move(found)) {}

    QByteArray stamp;
};

/// Replaces the file in one step: whatever goes wrong, the old one stays whole. Errors name the file. Returns the new
/// stamp. With `replaces`, it throws `DocumentChanged` rather than replace a file that has another stamp.
QByteArray writeDocument(const QString& path, const Contents& contents, const std::optional<QByteArray>& replaces = {});

} // namespace lariat
