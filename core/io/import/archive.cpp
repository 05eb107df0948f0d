#include "core/io/import/archive.h"

#include "core/base/limits.h"
#include "core/io/import/source.h"

#include <QScopeGuard>

#include <zip.h>
#include <zlib.h>

namespace lariat {
namespace {

Error archiveError(int code) {
    switch (code) {
    case ZIP_ER_NOPASSWD:
    case ZIP_ER_ENCRNOTSUPP:
        return Error(Text::tr("Its ZIP archive is encrypted. Save it again without a password."));
    case ZIP_ER_COMPNOTSUPP:
        return Error(Text::tr("Its ZIP archive uses a kind of compression that Lariat cannot unpack. Pack it again "
                              "with Deflate."));
    case ZIP_ER_MEMORY:
        throw std::bad_alloc();
    default:
        return Error(Text::tr("Its ZIP archive is damaged or cut short."));
    }
}

zip_t* openArchive(const QByteArray& bytes) {
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t* const source = zip_source_buffer_create(bytes.constData(), bytes.size(), 0, &error);
    zip_t* const archive = source == nullptr ? nullptr : zip_open_from_source(source, ZIP_RDONLY, &error);
    const int code = zip_error_code_zip(&error);
    zip_error_fini(&error);
    if (archive == nullptr) {
        zip_source_free(source);
        throw archiveError(code);
    }
    return archive;
}

/// Negative if there is no such file.
zip_int64_t placeIn(zip_t* archive, const QString& name) {
    const QByteArray utf8 = name.toUtf8();
    const zip_int64_t exact = zip_name_locate(archive, utf8.constData(), 0);
    return exact >= 0 ? exact : zip_name_locate(archive, utf8.constData(), ZIP_FL_NOCASE);
}

/// Gives `take` each piece of what a gzip file holds.
template <class Take>
void inflateGzip(const QByteArray& packed, const Take& take) {
    z_stream stream{};
    if (inflateInit2(&stream, MAX_WBITS + 16) != Z_OK) { // 16 asks for gzip's header
        throw std::bad_alloc();
    }
    const auto close = qScopeGuard([&] { inflateEnd(&stream); });
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(packed.constData()));
    stream.avail_in = static_cast<uInt>(packed.size());
    QByteArray piece(1 << 18, Qt::Uninitialized);
    for (int status = Z_OK; status != Z_STREAM_END;) {
        stream.next_out = reinterpret_cast<Bytef*>(piece.data());
        stream.avail_out = static_cast<uInt>(piece.size());
        status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END) {
            throw status == Z_BUF_ERROR ? cutShort() : Error(Text::tr("Its compressed data is damaged."));
        }
        take(QByteArrayView(piece).chopped(stream.avail_out));
    }
}

} // namespace

Archive::Archive(QByteArray bytes) : bytes_(std::move(bytes)), zip_(openArchive(bytes_), zip_discard) {}

QStringList Archive::names() const {
    QStringList names;
    for (zip_int64_t place = 0; place < zip_get_num_entries(zip_.get(), 0); ++place) {
        if (const QString name = QString::fromUtf8(zip_get_name(zip_.get(), place, 0)); !name.endsWith('/')) {
            names.append(name);
        }
    }
    return names;
}

bool Archive::contains(const QString& name) const {
    return placeIn(zip_.get(), name) >= 0;
}

std::size_t Archive::sizeOf(const QString& name) const {
    const zip_int64_t place = placeIn(zip_.get(), name);
    zip_stat_t stated;
    return place >= 0 && zip_stat_index(zip_.get(), place, 0, &stated) == 0 ? stated.size : 0;
}

QByteArray Archive::read(const QString& name) {
    const zip_int64_t place = placeIn(zip_.get(), name);
    zip_stat_t stated;
    if (place < 0 || zip_stat_index(zip_.get(), place, 0, &stated) != 0) {
        throw Error(Text::tr("Its ZIP archive lacks the file %1.").arg(name));
    }
    limits::requireUnpackedBytes(stated.size); // so that the sum cannot overflow
    limits::requireUnpackedBytes(unpacked_ += stated.size);
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(zip_.get(), place, 0), zip_fclose);
    if (!file) {
        throw archiveError(zip_error_code_zip(zip_get_error(zip_.get())));
    }
    // In blocks, so that memory follows what is there and not what is claimed. The last read checks the checksum.
    QByteArray bytes;
    QByteArray block(1 << 16, Qt::Uninitialized);
    while (const zip_int64_t count = zip_fread(file.get(), block.data(), block.size())) {
        if (count < 0 || static_cast<zip_uint64_t>(bytes.size() + count) > stated.size) {
            throw archiveError(zip_error_code_zip(zip_file_get_error(file.get())));
        }
        bytes.append(block.constData(), count);
    }
    return bytes;
}

void Archive::requireAllToFit() const {
    zip_stat_t stated;
    for (zip_uint64_t place = 0, total = 0; zip_stat_index(zip_.get(), place, 0, &stated) == 0; ++place) {
        limits::requireUnpackedBytes(stated.size);
        limits::requireUnpackedBytes(total += stated.size);
    }
}

QByteArray gunzipped(const QByteArray& bytes) {
    if (!bytes.startsWith("\x1f\x8b\x08")) {
        return bytes;
    }
    std::size_t size = 0; // gzip states only its lowest 32 bits, so it is counted before any room is taken
    inflateGzip(bytes, [&](QByteArrayView piece) { limits::requireUnpackedBytes(size += piece.size()); });
    QByteArray whole;
    whole.reserve(static_cast<qsizetype>(size));
    inflateGzip(bytes, [&](QByteArrayView piece) { whole.append(piece); });
    return whole;
}

QStringList modelsIn(const Archive& archive, const QStringList& extensions) {
    QStringList models = archive.names();
    models.removeIf([&](const QString& name) {
        return name.startsWith("__MACOSX") || !extensions.contains(QFileInfo(name).suffix(), Qt::CaseInsensitive);
    });
    return models;
}

QByteArray unpackedModel(const QByteArray& bytes, const QStringList& extensions, Warnings& warnings) {
    if (!isZip(bytes)) {
        return gunzipped(bytes);
    }
    Archive archive(bytes);
    const QStringList models = modelsIn(archive, extensions);
    if (models.isEmpty()) {
        throw Error(Text::tr("The archive holds no %1 file.").arg(extensions.front().toUpper()));
    }
    warnings.addCount(Text::tr("Models in the archive after the first were left out: %1."), models.size() - 1);
    return archive.read(models.front());
}

} // namespace lariat
