#pragma once

#include <QByteArray>
#include <QString>

namespace lariat {

struct DecodedText {
    QByteArray utf8; ///< without a byte-order mark or the padding after it. Bad bytes have become U+FFFD
    QString encoding;
    bool valid;
};

/// Reads `bytes` as their byte-order mark says, or else in `encoding`, or else as UTF-8. Throws `Error` for an unknown
/// encoding.
[[nodiscard]] DecodedText decodeText(const QByteArray& bytes, const QString& encoding);

/// The same for commands or a table, where bad bytes are an `Error` too, which names `path`.
[[nodiscard]] QByteArray decodeStrictly(const QByteArray& bytes, const QString& path, const QString& encoding = {});

/// That of a file, which may have `mostMebibytes`.
[[nodiscard]] QByteArray readTextFile(const QString& path, int mostMebibytes, const QString& encoding = {});

} // namespace lariat
