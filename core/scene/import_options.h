#pragma once

#include "core/math/decompose.h"

#include <QStringList>

namespace lariat {

enum class UpAxis { X, Y, Z };

/// The quarter turn that takes `up` to +Y.
[[nodiscard]] inline Mat3 turnToYUp(UpAxis up) {
    if (up == UpAxis::X) {
        return {0, 1, 0, -1, 0, 0, 0, 0, 1};
    }
    return up == UpAxis::Z ? zUpToYUp : Mat3(1.0);
}

/// `Own` is a format's own reader, or Assimp if it has none.
enum class ReaderChoice { Own, Assimp };

/// How closely triangles follow the exact surfaces of STEP and IGES.
struct Quality {
    /// Each follows the size of a part.
    enum class Level { Coarse, Normal, Fine };

    Level level = Level::Normal;
    std::optional<double> deviation{}; ///< the greatest, in metres; it takes the place of the level

    bool operator==(const Quality&) const = default;
};

/// The unit and the axis take the place of what the file states, or of metres and Y up if it states nothing.
struct ImportOptions {
    std::optional<double> unit{}; ///< in metres
    std::optional<UpAxis> up{};
    ReaderChoice reader = ReaderChoice::Own;
    Quality quality{};
    QString encoding{};           ///< of text without a byte-order mark, by a name that Qt knows; empty for UTF-8
    QStringList allowedFolders{}; ///< in and below which the model may read files, besides its own

    bool operator==(const ImportOptions&) const = default;
};

} // namespace lariat
