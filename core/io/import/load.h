#pragma once

#include "core/base/progress.h"
#include "core/io/lariat/contents.h"

namespace lariat {

namespace step {
class Kernel;
}

enum class UpAxis { X, Y, Z };

/// `Own` is a format's own reader, or Assimp if it has none.
enum class ReaderChoice { Own, Assimp };

/// How closely triangles follow the exact surfaces of STEP and IGES.
struct Quality {
    /// Each follows the size of a part.
    enum class Level { Coarse, Normal, Fine };

    Level level = Level::Normal;
    std::optional<double> deviation{}; ///< the greatest, in metres; it takes the place of the level
};

/// The unit and the axis take the place of what the file states, or of metres and Y up if it states nothing.
struct ImportOptions {
    std::optional<double> unit{}; ///< in metres
    std::optional<UpAxis> up{};
    ReaderChoice reader = ReaderChoice::Own;
    Quality quality{};
    QString encoding{};           ///< of text without a byte-order mark, by a name that Qt knows; empty for UTF-8
    QStringList allowedFolders{}; ///< in and below which the model may read files, besides its own
};

/// What an import lacked that only the user can give. Each is also among its warnings, or in its error.
struct ImportQuestions {
    QStringList folders;   ///< that hold files which the model names, and are not allowed
    bool encoding = false; ///< some text was not valid in the encoding that was used
};

/// Reads a `.lariat` document, or imports a model in a helper process. Errors name the file and the cause.
/// The helper is this program, or the one that the environment variable LARIAT_HELPER names. For STEP and IGES it is
/// lariat-step, if that is beside the helper or in its installation's libexec folder. `questions` is added to, also if
/// the import fails.
[[nodiscard]] Contents load(const QString& path, const ImportOptions& options, Progress& progress,
                            ImportQuestions* questions = nullptr);

/// The first argument with which `load` starts the helper.
inline constexpr const char* importHelperCommand = "import-helper";

/// The helper's `main`, given the arguments after that one. Needs a `QCoreApplication`.
int runImportHelper(const QStringList& arguments, const step::Kernel* kernel = nullptr);

/// Whether the extension is that of STEP or IGES, for which `Quality` counts.
[[nodiscard]] bool isCadPath(const QString& path);

/// The extensions that can be imported, as "*.glb" and so on.
[[nodiscard]] QStringList importPatterns();

} // namespace lariat
