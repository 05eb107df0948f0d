#pragma once

#include "core/base/error.h"

#include <QDateTime>
#include <QDir>
#include <QOperatingSystemVersion>
#include <QTemporaryDir>

namespace lariat::test {

/// There `QFile::link` makes only a shortcut, and the tools of Unix are missing.
inline constexpr bool onWindows = QOperatingSystemVersion::currentType() == QOperatingSystemVersion::Windows;

/// A folder that goes when the test ends.
class Scratch {
public:
    [[nodiscard]] QString path(const QString& name) const { return QDir(folder_.path()).filePath(name); }
    /// Makes its folders too. Returns the file's path.
    QString put(const QString& name, const QByteArray& bytes) const {
        QDir().mkpath(QFileInfo(path(name)).path());
        QFile file(path(name));
        if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size()) {
            throw Error(file.errorString());
        }
        return path(name);
    }
    /// Empty if there is no such file.
    [[nodiscard]] QByteArray get(const QString& name) const {
        QFile file(path(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }
    /// Dates a file a day back.
    void age(const QString& name) const {
        QFile file(path(name));
        if (!file.open(QIODevice::Append) ||
            !file.setFileTime(QDateTime::currentDateTime().addDays(-1), QFile::FileModificationTime)) {
            throw Error(file.errorString());
        }
    }
    /// Sorted, hidden ones too.
    [[nodiscard]] QStringList entries(const QString& folder = ".") const {
        return QDir(path(folder))
            .entryList(QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot, QDir::Name);
    }

private:
    QTemporaryDir folder_;
};

/// The message of the `Error` that `work` throws, or nothing.
template <class Work>
QString errorFrom(const Work& work) {
    try {
        static_cast<void>(work());
    } catch (const Error& failure) {
        return messageOf(failure);
    }
    return {};
}

} // namespace lariat::test
