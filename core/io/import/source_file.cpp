#include "core/io/import/source_file.h"

#include "core/io/import/sidecar_files.h"
#include "core/io/import/text.h"
#include "core/io/lariat/format.h"

#include <QDateTime>
#include <QFileInfo>

namespace lariat {

SourceFile sourceFileAt(const QString& path) {
    const QFileInfo info(path);
    return {withRealFolder(path), info.size(), info.lastModified().toMSecsSinceEpoch()};
}

Digest digestOfFile(const QString& path) {
    return digestOf(viewOf(readRegularFile(path)));
}

SourceState stateOf(const SourceFile& file) {
    if (file.path.isEmpty()) {
        return SourceState::Unknown;
    }
    if (!QFileInfo(file.path).isFile()) {
        return SourceState::Missing;
    }
    const SourceFile now = sourceFileAt(file.path);
    return now.size == file.size && now.modified == file.modified ? SourceState::Current : SourceState::Changed;
}

} // namespace lariat
