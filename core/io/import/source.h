#pragma once

#include "core/base/progress.h"
#include "core/io/import/companions.h"
#include "core/io/import/load.h"

namespace lariat {

/// Freeing what a library has parsed can take a good part of an import, which a process that is about to end can save.
enum class Cleanup { Free, LeaveToExit };

/// What meshing the exact surfaces of STEP and IGES draws on.
struct Cad {
    const step::Kernel* kernel = nullptr; ///< only lariat-step has one
    ImportOptions options{};
    QString path{}; ///< the model's own, since Open CASCADE reads IGES only from a file
};

/// A model's bytes, and what reading them may draw on. A reader throws `Error`, with the cause, if it cannot go on.
struct Source {
    QByteArray bytes;
    QString stem; ///< the file's name without its extension
    Companions& companions;
    Warnings& warnings;
    Progress& progress;  ///< from 0 to 1. A reader that reports nothing for long counts as hung
    QString extension{}; ///< in lower case, without the dot
    Cleanup cleanup = Cleanup::Free;
    Cad cad{};
};

[[nodiscard]] inline Error missingData(const QString& reference) {
    return Error(Text::tr("It needs “%1”, which is not in or below its folder.").arg(reference.left(200)));
}

[[nodiscard]] inline Error noGeometry() {
    return Error(Text::tr("It holds no geometry."));
}

[[nodiscard]] inline Error cutShort() {
    return Error(Text::tr("The file is cut short."));
}

} // namespace lariat
