#pragma once

#include "core/io/export/task.h"

#include <span>
#include <string_view>

namespace lariat {

struct ZipEntry {
    QString name;
    std::string_view bytes;
};

/// Deflated for speed rather than size.
[[nodiscard]] QByteArray zipped(std::span<const ZipEntry> entries, Progress& progress);
/// Makes the task's file such an archive.
void writeZip(ExportTask& task, std::span<const ZipEntry> entries);

} // namespace lariat
