#pragma once

#include "core/io/import/warnings.h"
#include "core/scene/image.h"

#include <QMultiHash>

#include <map>
#include <optional>
#include <set>

namespace lariat {

/// All of a regular file. Throws `Error` with the cause.
[[nodiscard]] QByteArray readRegularFile(const QString& path);

/// Finds the files that a model refers to, however their paths were written. It is the only way from a model to the
/// disk: it gives regular files only, and never follows a URL or a path to another machine.
class Companions {
public:
    /// Where a file may lie. What is read from `Anywhere` must not be embedded unless it is an image.
    enum class Reach { ModelFolder, Anywhere };

    /// With no `folder`, nothing is found.
    Companions(const QString& folder, Warnings& warnings);

    /// The canonical path of what `reference` means, from the folder `base` or else the model's. Empty if none.
    [[nodiscard]] QString find(const QString& reference, Reach reach, const QString& base = {});

    /// Null, with a warning, if the image is missing or cannot be decoded.
    [[nodiscard]] ImagePtr image(const QString& reference, const QString& base = {});
    [[nodiscard]] ImagePtr embeddedImage(const QString& name, const QByteArray& bytes);

    /// Every path that `find` has given.
    [[nodiscard]] QStringList found() const { return {found_.begin(), found_.end()}; }

private:
    [[nodiscard]] QString locate(const QString& reference, Reach reach, const QString& base);
    [[nodiscard]] QString searchFolder(const QString& path);

    QString folder_;
    Warnings& warnings_;
    std::optional<QMultiHash<QString, QString>> byName_; ///< the files in and below the folder, listed on first need
    std::map<QString, ImagePtr> images_;
    std::set<QString> found_;
};

} // namespace lariat
