#pragma once

#include <QByteArray>
#include <QString>

#include <functional>
#include <map>

namespace lariat {

/// Contents by path within an archive.
using ZipEntries = std::map<QString, QByteArray>;

[[nodiscard]] inline bool isZip(const QByteArray& bytes) {
    return bytes.startsWith("PK");
}

/// Throws `Error` if the archive is damaged, or unpacks to more than the limit for a file.
[[nodiscard]] ZipEntries unzip(const QByteArray& archive);

/// The first entry whose name ends in `suffix`. Throws `Error` if there is none.
[[nodiscard]] QByteArray unzipFirst(const QByteArray& archive, const QString& suffix);

/// An archive without compression.
[[nodiscard]] QByteArray zip(const ZipEntries& entries);

} // namespace lariat
