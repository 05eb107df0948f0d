#include "core/io/export/zip.h"

#include "core/io/export/buffered_file.h"

#include <zip.h>

#include <memory>

namespace lariat {
namespace {

/// In memory, nothing else can go wrong.
void requireMemory(bool succeeded) {
    if (!succeeded) {
        throw std::bad_alloc();
    }
}

void addEntry(zip_t* archive, const ZipEntry& entry) {
    constexpr int level = 2;
    constexpr zip_uint16_t firstDosDay = 0x21; // so that the same content gives the same archive
    zip_source_t* const source = zip_source_buffer(archive, entry.bytes.data(), entry.bytes.size(), 0);
    requireMemory(source != nullptr);
    const zip_int64_t place = zip_file_add(archive, entry.name.toUtf8().constData(), source, ZIP_FL_ENC_UTF_8);
    if (place < 0) {
        zip_source_free(source);
    }
    requireMemory(place >= 0 && zip_set_file_compression(archive, place, ZIP_CM_DEFLATE, level) == 0 &&
                  zip_file_set_dostime(archive, place, 0, firstDosDay, 0) == 0);
}

} // namespace

QByteArray zipped(std::span<const ZipEntry> entries, Progress& progress) {
    const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> buffer(
        zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
    requireMemory(buffer != nullptr);
    std::unique_ptr<zip_t, decltype(&zip_discard)> archive(zip_open_from_source(buffer.get(), ZIP_TRUNCATE, nullptr),
                                                           zip_discard);
    requireMemory(archive != nullptr);
    zip_source_keep(buffer.get()); // the archive has taken the first count
    for (const ZipEntry& entry : entries) {
        addEntry(archive.get(), entry);
    }
    const auto isCancelled = [](zip_t*, void* watched) { return static_cast<Progress*>(watched)->cancelled() ? 1 : 0; };
    zip_register_cancel_callback_with_state(archive.get(), isCancelled, nullptr, &progress);
    const bool closed = zip_close(archive.get()) == 0;
    if (closed) {
        std::ignore = archive.release();
    }
    progress.report(1.0);
    zip_stat_t stated;
    requireMemory(closed && zip_source_stat(buffer.get(), &stated) == 0 && zip_source_open(buffer.get()) == 0);
    QByteArray bytes(static_cast<qsizetype>(stated.size), Qt::Uninitialized);
    requireMemory(zip_source_read(buffer.get(), bytes.data(), stated.size) == bytes.size());
    zip_source_close(buffer.get());
    return bytes;
}

void writeZip(ExportTask& task, std::span<const ZipEntry> entries) {
    BufferedFile file(task.path, task.tally);
    const QByteArray bytes = zipped(entries, task.progress);
    file << std::string_view(bytes.constData(), bytes.size());
    file.commit();
}

} // namespace lariat
