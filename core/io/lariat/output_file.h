#pragma once

#include <QSaveFile>

#include <string_view>

namespace lariat {

/// Throws the `Error` for a file that cannot be written.
[[noreturn]] void throwCannotWrite(const QString& path, const QString& cause);

/// A file that appears whole on `commit`, or not at all. Until then an old one stays as it is.
/// Every failure throws `Error`, naming the file.
class OutputFile {
public:
    explicit OutputFile(const QString& path);

    /// Goes straight to the system, so write large pieces.
    void write(std::string_view bytes);
    void write(const QByteArray& bytes) { write(std::string_view(bytes.constData(), bytes.size())); }
    /// Waits until the disk has all that was written. Some disks, such as network shares, report a failure only now.
    void sync();
    /// Syncs, and puts the file in its place.
    void commit();

private:
    [[noreturn]] void fail() const;

    QSaveFile file_;
};

} // namespace lariat
