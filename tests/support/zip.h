#pragma once

#include <QByteArray>
#include <QDataStream>
#include <QIODevice>

#include <zlib.h>

#include <map>

namespace lariat::test {

/// An archive of files, by their paths, without compression. With `zip64`, sizes and offsets are in the wide fields
/// only, as some programs write them however small the archive is.
inline QByteArray zipOf(const std::map<QByteArray, QByteArray>& files, bool zip64 = false) {
    const auto record = [](auto... numbers) {
        QByteArray bytes;
        QDataStream out(&bytes, QIODevice::WriteOnly);
        out.setByteOrder(QDataStream::LittleEndian);
        (out << ... << numbers);
        return bytes;
    };
    const auto narrow = [&](quint64 number) { return zip64 ? ~quint32{0} : static_cast<quint32>(number); };
    constexpr quint16 version = 45;
    constexpr quint16 utf8Names = 0x800;
    QByteArray bodies;
    QByteArray directory;
    for (const auto& [name, bytes] : files) {
        const quint64 size = bytes.size();
        const quint64 offset = bodies.size();
        const auto checksum = static_cast<quint32>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), size));
        const QByteArray wide = zip64 ? record(quint16{1}, quint16{24}, size, size, offset) : QByteArray();
        const QByteArray facts =
            record(version, utf8Names, quint16{0}, quint32{0}, checksum, narrow(size), narrow(size),
                   static_cast<quint16>(name.size()), static_cast<quint16>(wide.size()));
        bodies += "PK\3\4" + facts + name + wide + bytes;
        directory += "PK\1\2" + record(version) + facts + QByteArray(10, 0) + record(narrow(offset)) + name + wide;
    }
    const quint64 count = files.size();
    const quint64 start = bodies.size();
    const quint64 length = directory.size();
    if (zip64) {
        directory += "PK\6\6" + record(quint64{44}, version, version, quint64{0}, count, count, length, start) +
                     "PK\6\7" + record(quint32{0}, start + length, quint32{1});
    }
    const auto shortCount = static_cast<quint16>(narrow(count));
    return bodies + directory + "PK\5\6" +
           record(quint32{0}, shortCount, shortCount, narrow(length), narrow(start), quint16{0});
}

} // namespace lariat::test
