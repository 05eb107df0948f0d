#pragma once

#include <QString>

#include <filesystem>

// A name on the disk need not be UTF-8. Qt shows its other bytes as U+FFFD, and then cannot find it again.

namespace lariat {

/// The file that Qt shows as `path`, which need not exist. Throws `Error` if it shows several that way.
[[nodiscard]] std::filesystem::path nativePath(const QString& path);

/// As Qt shows it.
[[nodiscard]] inline QString shownPath(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return QString::fromUtf8(reinterpret_cast<const char*>(text.data()), std::ssize(text));
}

/// Without links and dots. Empty if it leads nowhere.
[[nodiscard]] QString canonicalPath(const QString& path);

[[nodiscard]] std::filesystem::file_status statusOf(const QString& path);

} // namespace lariat
