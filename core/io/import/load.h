#pragma once

#include "core/base/progress.h"
#include "core/io/document/contents.h"

namespace lariat {

enum class UpAxis { X, Y, Z };

/// `Own` is a format's own reader, or Assimp if it has none.
enum class ReaderChoice { Own, Assimp };

/// The unit and the axis take the place of what the file states, or of metres and Y up if it states nothing.
struct ImportOptions {
    std::optional<double> unit{}; ///< in metres
    std::optional<UpAxis> up{};
    ReaderChoice reader = ReaderChoice::Own;
};

/// Reads a `.lariat` document, or imports a model in a helper process. Errors name the file and the cause.
/// The helper is this program, or the one that the environment variable LARIAT_HELPER names.
[[nodiscard]] Contents load(const QString& path, const ImportOptions& options, Progress& progress);

/// The first argument with which `load` starts the helper.
inline constexpr const char* importHelperCommand = "import-helper";

/// The helper's `main`, given the arguments after that one. Needs a `QCoreApplication`.
int runImportHelper(const QStringList& arguments);

/// The extensions that can be imported, as "*.glb" and so on.
[[nodiscard]] QStringList importPatterns();

} // namespace lariat
