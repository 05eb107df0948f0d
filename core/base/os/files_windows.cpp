#include "core/base/os/files.h"

#include <QDateTime>
#include <QDir>
#include <QFileInfo>

#include <io.h>
#include <qt_windows.h>

namespace lariat::os {
namespace {

// These lift the limit of 260 characters.
constexpr QStringView longDrive = uR"(\\?\)";
constexpr QStringView longShare = uR"(\\?\UNC\)";

} // namespace

std::filesystem::path nativePath(const QString& path) {
    const QString whole = QDir::toNativeSeparators(QFileInfo(path).absoluteFilePath());
    return (whole.startsWith(R"(\\)") ? longShare.toString() + whole.mid(2) : longDrive.toString() + whole)
        .toStdWString();
}

QString canonicalPath(const QString& path) {
    std::wstring buffer(UNICODE_STRING_MAX_CHARS, 0); // first, so that nothing throws while the file is open
    HANDLE file = CreateFileW(nativePath(path).c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (file == INVALID_HANDLE_VALUE) {
        return {};
    }
    const DWORD length = GetFinalPathNameByHandleW(file, buffer.data(), buffer.size(), FILE_NAME_NORMALIZED);
    CloseHandle(file);
    if (length == 0) { // some virtual drives cannot tell
        return QFileInfo(path).canonicalFilePath();
    }
    const QString name = QString::fromWCharArray(buffer.data(), length);
    QString usual = name.startsWith(longShare) ? "//" + name.mid(longShare.size()) : name.mid(longDrive.size());
    return usual.replace('\\', '/');
}

bool isSameFile(const QString& a, const QString& b) {
    const QString name = canonicalPath(a);
    return !name.isEmpty() && name.compare(canonicalPath(b), Qt::CaseInsensitive) == 0;
}

FileStatus statusOf(const QString& path) {
    const QFileInfo file(path);
    return file.isFile() ? FileStatus{true, true, file.size(), file.lastModified().toMSecsSinceEpoch()}
                         : FileStatus{.exists = file.exists()};
}

QString syncToDisk(int descriptor) {
    const bool failed = FlushFileBuffers(reinterpret_cast<HANDLE>(_get_osfhandle(descriptor))) == FALSE &&
                        GetLastError() != ERROR_INVALID_FUNCTION && GetLastError() != ERROR_NOT_SUPPORTED;
    return failed ? qt_error_string() : QString();
}

} // namespace lariat::os
