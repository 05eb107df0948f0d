#pragma once

#include "core/io/export/task.h"

#include <span>
#include <string_view>

namespace lariat {

struct ZipEntry {
    QString name;
    std::string_view bytes;
};

/// Makes the task's file a ZIP archive of `entries`, deflated for speed rather than size.
void writeZip(ExportTask& task, std::span<const ZipEntry> entries);

} // namespace lariat
