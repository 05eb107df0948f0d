#pragma once

#include <QByteArray>
#include <QtEndian>
#include <zlib.h>

namespace lariat::test {

inline constexpr qsizetype lengthAt = 12;
inline constexpr qsizetype chunksAt = 20;

/// With the length and the checksum made right again.
inline QByteArray resealed(QByteArray bytes) {
    qToLittleEndian<quint64>(bytes.size(), bytes.data() + lengthAt);
    const auto checksum = crc32_z(0, reinterpret_cast<const Bytef*>(bytes.constData()), bytes.size() - 4);
    qToLittleEndian<quint32>(checksum, bytes.data() + bytes.size() - 4);
    return bytes;
}

inline QByteArray withChunk(QByteArray bytes, const QByteArray& tag) {
    return resealed(bytes.insert(chunksAt, tag + QByteArray("\3\0\0\0\0\0\0\0abc", 11)));
}

} // namespace lariat::test
