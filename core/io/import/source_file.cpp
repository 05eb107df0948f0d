#include "core/io/import/source_file.h"

#include "core/base/os/files.h"
#include "core/io/import/sidecar_files.h"
#include "core/io/import/text.h"
#include "core/io/lariat/format.h"

namespace lariat {

SourceFile sourceFileAt(const QString& path) {
    const os::FileStatus status = os::statusOf(path);
    return status.isRegular ? SourceFile{withRealFolder(path), status.size, status.modified}
                            : SourceFile{withRealFolder(path)};
}

Digest digestOfFile(const QString& path) {
    return digestOf(viewOf(readRegularFile(path)));
}

SourceState apparentStateOf(const SourceFile& file) {
    if (file.path.isEmpty() || file.awaitsConsent) {
        return SourceState::Unknown;
    }
    try {
        if (!os::statusOf(file.path).isRegular) {
            return SourceState::Missing;
        }
        const SourceFile now = sourceFileAt(file.path);
        return now.size == file.size && now.modified == file.modified ? SourceState::Current : SourceState::Changed;
    } catch (const Error&) { // its name no longer tells it from another
        return SourceState::Missing;
    }
}

SourceState stateOf(const SourceFile& file) {
    const SourceState state = apparentStateOf(file);
    try {
        const bool isOnlyTouched = state == SourceState::Changed && file.sidecars == 0 &&
                                   os::statusOf(file.path).size == file.size && digestOfFile(file.path) == file.hash;
        return isOnlyTouched ? SourceState::Current : state;
    } catch (const Error&) { // reloading it will say why
        return state;
    }
}

} // namespace lariat
