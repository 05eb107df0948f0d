#pragma once

#include "core/base/progress.h"
#include "core/io/export/inputs.h"
#include "core/scene/scene.h"

#include <QStringList>

namespace lariat {

struct ExportOptions {
    double unit = 1; ///< in metres. With `zUp`, for the formats that fix neither: OBJ, STL and PLY
    bool zUp = false;
    bool atOrigin = false;  ///< stand what goes into each file on the origin, by its bottom centre
    bool properties = true; ///< for glTF, the one format that holds them
    Inputs inputs{};
};

inline constexpr std::array exportFormats{"glb", "gltf", "obj", "stl", "ply"};

/// Writes exactly `nodes`, and their ancestors as groups, in the format of the path's extension. Returns a line for
/// each thing that the format could not hold. Errors name the file, and leave an old one whole.
QStringList exportNodes(const Scene& scene, const NodeSet& nodes, const QString& path, const ExportOptions& options,
                        Progress& progress);

/// One file for each object, with safe and unique names.
struct ExportPlan {
    std::vector<NodeId> objects;
    QStringList paths;    ///< one for each object
    QStringList existing; ///< the files, companions too, that carrying it out would replace
};

/// Throws `Error` if one of the files is among `inputs`.
[[nodiscard]] ExportPlan planExportEach(const Scene& scene, const NodeSet& nodes, const QString& folder,
                                        const QString& format, const Inputs& inputs = {});

/// Replaces `plan.existing`, so ask first. Returns what `exportNodes` does, each line once.
QStringList exportEach(const Scene& scene, const ExportPlan& plan, const ExportOptions& options, Progress& progress);

} // namespace lariat
