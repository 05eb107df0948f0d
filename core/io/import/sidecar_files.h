#pragma once

#include "core/base/digest.h"
#include "core/io/import/warnings.h"

#include <QHash>

#include <map>
#include <set>

namespace lariat {

/// All of a regular file. Throws `Error` with the cause.
[[nodiscard]] QByteArray readRegularFile(const QString& path);

/// Finds the files that a model names, however their paths were written. It is the only way from a model to the disk.
///
/// It gives regular files in and below the model's folder and the allowed ones, and images also from a `textures`
/// folder beside the model's. What counts is where a file really is, after links and `..`. One that is anywhere else
/// becomes a warning and a question. It never follows a URL or a path to another machine.
class SidecarFiles {
public:
    /// What is found as an `Image` must be used as nothing else.
    enum class Kind { Data, Image };

    /// With no `model`, nothing is found.
    SidecarFiles(const QString& model, const QStringList& allowedFolders, Warnings& warnings);

    /// The canonical path of what `reference` means, from the folder `base` or else the model's. Empty if none.
    [[nodiscard]] QString find(const QString& reference, Kind kind, const QString& base = {});
    /// Why `find` gave nothing: that the file is in a folder which is not allowed, or else `notFound`.
    [[nodiscard]] QString whyMissing(const QString& reference, const QString& notFound) const {
        return withheld_.value(reference, notFound);
    }
    /// The error for a file without which there is no model.
    [[nodiscard]] Error missingData(const QString& reference) const;
    /// A file that `find` gave. Throws `Error` with the cause, also once all that were read are past the limit.
    [[nodiscard]] QByteArray read(const QString& path);

    /// Null, with a warning, if the image is missing or cannot be decoded.
    [[nodiscard]] ImagePtr image(const QString& reference, const QString& base = {});
    [[nodiscard]] ImagePtr embeddedImage(const QString& name, const QByteArray& bytes);

    /// Every path that `find` has given.
    [[nodiscard]] QStringList found() const { return {found_.begin(), found_.end()}; }
    /// Of all that was asked for and read, in any order. 0 if the model has asked for no file.
    [[nodiscard]] Digest digest() const { return digest_; }

private:
    [[nodiscard]] QStringList asWritten(const QString& path, const QString& base);
    [[nodiscard]] QStringList byName(const QString& path);
    [[nodiscard]] QString follow(QString folder, const QStringList& steps);
    [[nodiscard]] bool mayRead(const QString& file, Kind kind) const;

    QString folder_;
    QString stem_;
    QStringList allowed_; ///< canonical, and the model's too
    Warnings& warnings_;
    QHash<QString, QHash<QString, QString>> listings_; ///< of a folder, its entries by their folded names
    QHash<QString, QString> withheld_;                 ///< by reference, its warning
    std::map<QString, ImagePtr> images_;
    std::set<QString> found_;
    std::size_t bytesRead_ = 0;
    Digest digest_ = 0;
};

} // namespace lariat
