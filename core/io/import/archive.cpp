#include "core/io/import/archive.h"

#include "core/io/import/limits.h"

#include <zip.h>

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

QByteArray Archive::read(const QString& name) {
    const zip_int64_t place = placeIn(zip_.get(), name);
    zip_stat_t stated;
    if (place < 0 || zip_stat_index(zip_.get(), place, 0, &stated) != 0) {
        throw Error(Text::tr("Its ZIP archive lacks the file %1.").arg(name));
    }
    limits::requireBytes(stated.size);
    limits::requireBytes(unpacked_ += stated.size);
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

} // namespace lariat
