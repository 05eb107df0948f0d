#pragma once

#include <QString>

#include <filesystem>

// What Qt's files do not tell, or tell wrongly. On Unix a name need not be UTF-8: Qt shows its other bytes as U+FFFD,
// and then cannot find it again. On Windows one file has many names: in any case, shortened, or through a mapped drive.

namespace lariat::os {

/// What opens the file that Qt shows as `path`, which need not exist. Throws `Error` if Qt shows several that way.
/// Under MinGW it suits streams, but not the functions of `std::filesystem`, which know no shares and no long paths.
[[nodiscard]] std::filesystem::path nativePath(const QString& path);

/// The file's own name, without links and dots. Empty if it leads nowhere.
[[nodiscard]] QString canonicalPath(const QString& path);

/// Whether both exist and are one.
[[nodiscard]] bool isSameFile(const QString& a, const QString& b);

struct FileStatus {
    bool exists = false;
    bool isRegular = false;
    qint64 size = 0;
    qint64 modified = 0; ///< in milliseconds since 1970
};

[[nodiscard]] FileStatus statusOf(const QString& path);

/// Waits until the disk has all that was written to an open file. Returns the cause if that fails.
[[nodiscard]] QString syncToDisk(int descriptor);

} // namespace lariat::os
