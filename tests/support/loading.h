#pragma once

#include "core/io/import/load.h"

#include <QDir>

namespace lariat::test {

/// By way of the import helper, as the program reads it.
inline Contents loaded(const QString& path, const ImportOptions& options = {}) {
    Progress progress;
    return load(path, options, progress);
}

inline Scene loadedScene(const QString& path, const ImportOptions& options = {}) {
    return Scene(loaded(path, options).scene);
}

/// Those of Debian's assimp-testmodels.
inline QDir assimpModels() {
    return qEnvironmentVariable("LARIAT_ASSIMP_MODELS", "/usr/share/assimp/models");
}

} // namespace lariat::test
