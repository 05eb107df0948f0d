#pragma once

#include "core/io/export/export.h"

namespace lariat {

/// Writes exactly `nodes` to one file, and returns the notes.
inline QStringList exportNodes(const Scene& scene, const NodeSet& nodes, const QString& path,
                               const ExportOptions& options, Progress& progress) {
    return exportPlan(scene, planExport(scene, nodes, path, options.inputs), options, progress);
}

} // namespace lariat
