#pragma once

#include <QByteArray>
#include <QStringList>

#include <memory>

struct zip;

namespace lariat {

[[nodiscard]] inline bool isZip(const QByteArray& bytes) {
    return bytes.startsWith("PK");
}

/// A ZIP or ZIP64 archive in memory. Failures are an `Error` with the cause.
class Archive {
public:
    explicit Archive(QByteArray bytes);

    /// The paths of its files, in its own order.
    [[nodiscard]] QStringList names() const;
    /// The case of a name makes no difference, here or in `read`.
    [[nodiscard]] bool contains(const QString& name) const;
    /// Unpacks one file. All that is read counts toward the limit for a file's size.
    [[nodiscard]] QByteArray read(const QString& name);

private:
    QByteArray bytes_;
    std::unique_ptr<::zip, void (*)(::zip*)> zip_;
    std::size_t unpacked_ = 0;
};

} // namespace lariat
