#pragma once

#include "core/base/progress.h"
#include "core/io/lariat/contents.h"

namespace lariat {

namespace step {
class Kernel;
}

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

struct ImportRequest {
    QString path;
    ImportOptions options;
};

/// The same for several, side by side. Each warning then starts with the name of its file.
[[nodiscard]] std::vector<Contents> loadEach(std::span<const ImportRequest> requests, Progress& progress,
                                             ImportQuestions* questions = nullptr);
[[nodiscard]] std::vector<Contents> loadEach(const QStringList& paths, const ImportOptions& options, Progress& progress,
                                             ImportQuestions* questions = nullptr);

/// The first argument with which `load` starts the helper.
inline constexpr const char* importHelperCommand = "import-helper";

/// The helper's `main`, given the arguments after that one. Needs a `QCoreApplication`.
int runImportHelper(const QStringList& arguments, const step::Kernel* kernel = nullptr);

/// Whether the extension is that of STEP or IGES, for which `Quality` counts.
[[nodiscard]] bool isCadPath(const QString& path);
/// Whether its format has curved faces, which are meshed at a `Quality`.
[[nodiscard]] bool hasExactSurfaces(const QString& path);

/// The extensions that can be imported, as "*.glb" and so on.
[[nodiscard]] QStringList importPatterns();

/// Whether it ends in one of those, or in that of a document.
[[nodiscard]] bool namesAModel(const QString& path);

} // namespace lariat
