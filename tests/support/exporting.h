#pragma once

#include "core/io/export/export.h"

namespace lariat {

/// Those of the formats that any scene can be written in.
inline QStringList meshExtensions() {
    QStringList extensions = exportExtensions();
    extensions.removeIf([](const QString& extension) { return !exportFormatOf(extension)->isOfMeshes(); });
    return extensions;
}

/// Writes exactly `nodes` to one file, and returns the notes.
inline QStringList exportNodes(const Scene& scene, const NodeSet& nodes, const QString& path,
                               const ExportOptions& options, Progress& progress) {
    return writePlan(scene, planExport(scene, nodes, path, options.inputs), options, progress);
}

} // namespace lariat
