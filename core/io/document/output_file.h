#pragma once

#include <QSaveFile>

#include <string_view>

namespace lariat {

/// A file that appears whole on `commit`, or not at all. Until then an old one stays as it is.
/// Every failure throws `Error`, naming the file.
class OutputFile {
public:
    explicit OutputFile(const QString& path);

    void write(std::string_view bytes);
    void write(const QByteArray& bytes) { write(std::string_view(bytes.constData(), bytes.size())); }
    /// Makes sure that the disk has room for all that was written, without replacing the old file yet.
    void flush();
    void commit();

private:
    [[noreturn]] void fail() const;

    QSaveFile file_;
};

} // namespace lariat
