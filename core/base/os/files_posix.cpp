#include "core/base/os/files.h"

#include "core/base/error.h"

#include <cerrno>

#include <unistd.h>

namespace lariat::os {
namespace {

namespace fs = std::filesystem;

QString shownPath(const fs::path& path) {
    return QString::fromStdString(path.native());
}

} // namespace

fs::path nativePath(const QString& path) {
    fs::path native;
    for (const fs::path& step : fs::path(path.toStdU16String())) {
        std::vector<fs::path> matches;
        if (const QString shown = shownPath(step); shown.contains(QChar::ReplacementCharacter)) {
            std::error_code unlisted;
            for (const fs::directory_entry& entry : fs::directory_iterator(native / ".", unlisted)) {
                if (shownPath(entry.path().filename()) == shown) {
                    matches.push_back(entry.path().filename());
                }
            }
        }
        if (matches.size() > 1) {
            throw Error(Text::tr("Several files are called “%1”, but for bytes that are not UTF-8. Rename the one that "
                                 "is meant.")
                            .arg(shownPath(step)));
        }
        native /= matches.empty() ? step : matches.front();
    }
    return native;
}

QString canonicalPath(const QString& path) {
    std::error_code nowhere;
    return shownPath(fs::canonical(nativePath(path), nowhere));
}

bool isSameFile(const QString& a, const QString& b) {
    std::error_code nowhere;
    return fs::equivalent(nativePath(a), nativePath(b), nowhere);
}

FileStatus statusOf(const QString& path) {
    const fs::path native = nativePath(path);
    std::error_code failure;
    if (const fs::file_status status = fs::status(native, failure); !is_regular_file(status)) {
        return {.exists = exists(status)};
    }
    const auto size = static_cast<qint64>(file_size(native, failure));
    const auto modified = std::chrono::file_clock::to_sys(last_write_time(native, failure)).time_since_epoch();
    return failure ? FileStatus()
                   : FileStatus{true, true, size, std::chrono::floor<std::chrono::milliseconds>(modified).count()};
}

QString syncToDisk(int descriptor) {
    const bool failed = fsync(descriptor) != 0 && errno != EINVAL && errno != ENOTSUP; // those two: it cannot sync
    return failed ? qt_error_string(errno) : QString();
}

} // namespace lariat::os
