#pragma once

#include "core/io/import/warnings.h"

#include <QByteArray>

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
    /// What it says that a file of it comes to. `read` gives no more.
    [[nodiscard]] std::size_t sizeOf(const QString& name) const;
    /// Unpacks one file. All that is read counts toward the limit.
    [[nodiscard]] QByteArray read(const QString& name);
    /// Throws `Error` if its files together are past that limit.
    void requireAllToFit() const;

private:
    QByteArray bytes_;
    std::unique_ptr<::zip, void (*)(::zip*)> zip_;
    std::size_t unpacked_ = 0;
};

/// What a gzip file holds. Any other bytes stay as they are.
[[nodiscard]] QByteArray gunzipped(const QByteArray& bytes);

[[nodiscard]] QStringList modelsIn(const Archive& archive, const QStringList& extensions);

/// A model that may be packed: in gzip, or as the first file of a ZIP archive with one of `extensions`.
[[nodiscard]] QByteArray unpackedModel(const QByteArray& bytes, const QStringList& extensions, Warnings& warnings);

} // namespace lariat
