#pragma once

#include "core/base/progress.h"
#include "core/io/export/inputs.h"
#include "core/scene/scene.h"

#include <QStringList>

namespace lariat {

enum class Compression { None, Meshopt, Draco };

struct ExportOptions {
    double unit = 1; ///< in metres. With `zUp`, for the formats that fix neither: OBJ, STL and PLY
    bool zUp = false;
    bool atOrigin = false;                       ///< stand what goes into each file on the origin, by its bottom centre
    bool properties = true;                      ///< for glTF, the one format that holds them
    Compression compression = Compression::None; ///< for glTF, as are the next two
    bool gpuInstances = false;                   ///< one node for the objects of a group that share a mesh
    bool bakeScale = false;                      ///< leave every node with a scale of 1
    int textureSize = 0;                         ///< the longest side in pixels, or 0 for no limit
    Inputs inputs{};
};

enum class ExportPreset { Web, Game };

/// For a glTF file.
[[nodiscard]] ExportOptions optionsFor(ExportPreset preset);

inline constexpr std::array exportFormats{"glb", "gltf", "obj", "stl", "ply"};

/// `options` without those that mean nothing to a file with this extension.
[[nodiscard]] ExportOptions suitedTo(const QString& format, ExportOptions options);

/// Writes exactly `nodes`, and their ancestors as groups, in the format of the path's extension. Returns a line for
/// each thing that the format could not hold. Errors name the file, and leave an old one whole.
QStringList exportNodes(const Scene& scene, const NodeSet& nodes, const QString& path, const ExportOptions& options,
                        Progress& progress);

/// One file for each object or group, with safe and unique names.
struct ExportPlan {
    NodeSet nodes;             ///< all that is written
    std::vector<NodeId> heads; ///< what each file is of
    QStringList paths;         ///< one for each head
    QStringList existing;      ///< the files, companions too, that carrying it out would replace
};

/// The groups of `nodes` that get a file each: the topmost in `selection`, unless they are models. Beside those, or
/// without any, they are the largest groups that do not hold all the objects.
[[nodiscard]] NodeSet groupsForFiles(const Scene& scene, const NodeSet& nodes, const NodeSet& selection);

/// Each of `groups` gets a file, and so does each object outside them. Throws `Error` if one is among `inputs`.
[[nodiscard]] ExportPlan planExportEach(const Scene& scene, const NodeSet& nodes, const QString& folder,
                                        const QString& format, const Inputs& inputs = {}, const NodeSet& groups = {});

/// Replaces `plan.existing`, so ask first. Returns what `exportNodes` does, each line once.
QStringList exportEach(const Scene& scene, const ExportPlan& plan, const ExportOptions& options, Progress& progress);

// The bytes that each would write, companions too. They do all the work, and touch no file.

[[nodiscard]] std::size_t exportSize(const Scene& scene, const NodeSet& nodes, const QString& path,
                                     const ExportOptions& options, Progress& progress);
[[nodiscard]] std::size_t exportSize(const Scene& scene, const ExportPlan& plan, const ExportOptions& options,
                                     Progress& progress);

} // namespace lariat
