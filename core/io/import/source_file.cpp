#include "core/io/import/source_file.h"

#include "core/io/import/native_path.h"
#include "core/io/import/sidecar_files.h"
#include "core/io/import/text.h"
#include "core/io/lariat/format.h"

namespace lariat {

SourceFile sourceFileAt(const QString& path) {
    const std::filesystem::path native = nativePath(path);
    std::error_code failure;
    const auto size = static_cast<qint64>(file_size(native, failure));
    const auto modified = std::chrono::file_clock::to_sys(last_write_time(native, failure)).time_since_epoch();
    return failure ? SourceFile{withRealFolder(path)}
                   : SourceFile{withRealFolder(path), size,
                                std::chrono::floor<std::chrono::milliseconds>(modified).count()};
}

Digest digestOfFile(const QString& path) {
    return digestOf(viewOf(readRegularFile(path)));
}

SourceState stateOf(const SourceFile& file) {
    if (file.path.isEmpty()) {
        return SourceState::Unknown;
    }
    try {
        if (!is_regular_file(statusOf(file.path))) {
            return SourceState::Missing;
        }
        const SourceFile now = sourceFileAt(file.path);
        return now.size == file.size && now.modified == file.modified ? SourceState::Current : SourceState::Changed;
    } catch (const Error&) { // its name no longer tells it from another
        return SourceState::Missing;
    }
}

} // namespace lariat
