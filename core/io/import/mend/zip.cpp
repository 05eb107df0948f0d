#include "core/io/import/mend/zip.h"

#include "core/io/import/limits.h"

#include <QBuffer>

#include <minizip/unzip.h>
#include <minizip/zip.h>

#include <array>
#include <memory>

namespace lariat {
namespace {

constexpr int blockSize = 1 << 16;

QBuffer& bufferOf(voidpf stream) {
    return *static_cast<QBuffer*>(stream);
}

/// Lets minizip use an open `buffer` as its file.
zlib_filefunc64_def functionsFor(QBuffer& buffer) {
    zlib_filefunc64_def functions{};
    functions.opaque = &buffer;
    functions.zopen64_file = [](voidpf opaque, const void*, int) { return opaque; };
    functions.zread_file = [](voidpf, voidpf stream, void* to, uLong size) -> uLong {
        return std::max<qint64>(bufferOf(stream).read(static_cast<char*>(to), static_cast<qint64>(size)), 0);
    };
    functions.zwrite_file = [](voidpf, voidpf stream, const void* from, uLong size) -> uLong {
        return std::max<qint64>(bufferOf(stream).write(static_cast<const char*>(from), static_cast<qint64>(size)), 0);
    };
    functions.ztell64_file = [](voidpf, voidpf stream) -> ZPOS64_T { return bufferOf(stream).pos(); };
    functions.zseek64_file = [](voidpf, voidpf stream, ZPOS64_T offset, int origin) -> long {
        QBuffer& file = bufferOf(stream);
        const std::array<qint64, 3> starts{0, file.pos(), file.size()}; // by SEEK_SET, SEEK_CUR and SEEK_END
        const ZPOS64_T place = starts.at(origin) + offset;
        return place <= static_cast<ZPOS64_T>(file.size()) && file.seek(static_cast<qint64>(place)) ? 0 : -1;
    };
    functions.zclose_file = [](voidpf, voidpf) { return 0; };
    functions.zerror_file = [](voidpf, voidpf) { return 0; };
    return functions;
}

void require(bool sound) {
    if (!sound) {
        throw Error(Text::tr("Its ZIP archive is damaged or cut short."));
    }
}

} // namespace

ZipEntries unzip(const QByteArray& archive) {
    QBuffer buffer;
    buffer.setData(archive);
    buffer.open(QIODevice::ReadOnly);
    zlib_filefunc64_def functions = functionsFor(buffer);
    const std::unique_ptr<void, decltype(&unzClose)> file(unzOpen2_64("", &functions), unzClose);
    require(file != nullptr);

    ZipEntries entries;
    std::size_t total = 0;
    QByteArray block(blockSize, Qt::Uninitialized);
    for (int status = unzGoToFirstFile(file.get()); status != UNZ_END_OF_LIST_OF_FILE;
         status = unzGoToNextFile(file.get())) {
        unz_file_info64 info{};
        std::array<char, 1024> name{};
        require(status == UNZ_OK && unzGetCurrentFileInfo64(file.get(), &info, name.data(), name.size() - 1, nullptr, 0,
                                                            nullptr, 0) == UNZ_OK);
        limits::requireBytes(info.uncompressed_size);
        limits::requireBytes(total += info.uncompressed_size);
        require(unzOpenCurrentFile(file.get()) == UNZ_OK);
        QByteArray& bytes = entries[QString::fromUtf8(name.data())];
        while (const int count = unzReadCurrentFile(file.get(), block.data(), blockSize)) {
            require(count > 0);
            bytes.append(block.constData(), count);
        }
        require(unzCloseCurrentFile(file.get()) == UNZ_OK);
    }
    return entries;
}

QByteArray unzipFirst(const QByteArray& archive, const QString& suffix) {
    for (const auto& [name, bytes] : unzip(archive)) {
        if (name.endsWith(suffix, Qt::CaseInsensitive)) {
            return bytes;
        }
    }
    throw Error(Text::tr("Its ZIP archive holds no %1 file.").arg(suffix));
}

QByteArray zip(const ZipEntries& entries) {
    QBuffer buffer;
    buffer.open(QIODevice::ReadWrite);
    zlib_filefunc64_def functions = functionsFor(buffer);
    zipFile file = zipOpen2_64("", APPEND_STATUS_CREATE, nullptr, &functions);
    bool sound = true;
    for (const auto& [name, bytes] : entries) {
        sound = sound &&
                zipOpenNewFileInZip(file, name.toUtf8().constData(), nullptr, nullptr, 0, nullptr, 0, nullptr, 0, 0) ==
                    ZIP_OK &&
                zipWriteInFileInZip(file, bytes.constData(), static_cast<unsigned>(bytes.size())) == ZIP_OK &&
                zipCloseFileInZip(file) == ZIP_OK;
    }
    require(zipClose(file, nullptr) == ZIP_OK && sound);
    return buffer.data();
}

} // namespace lariat
