#pragma once

#include "core/base/progress.h"
#include "core/io/export/formats.h"
#include "core/io/export/paths.h"
#include "core/scene/scene.h"

#include <QStringList>

namespace lariat {

enum class Compression { None, Meshopt, Draco };

struct ExportOptions {
    /// In metres. With `zUp`, for the formats that fix neither. Each suits the source unless it is given.
    std::optional<double> unit{};
    std::optional<bool> zUp{};
    bool atOrigin = false;                       ///< stand what goes into each file on the origin, by its bottom centre
    bool properties = true;                      ///< for glTF and IFC
    Compression compression = Compression::None; ///< for glTF, as are the next two
    bool gpuInstances = false;                   ///< one node for the objects of a group that share a mesh
    bool bakeScale = false;                      ///< leave every node with a scale of 1
    int textureSize = 0;                         ///< the longest side in pixels, or 0 for no limit
    Inputs inputs{};
};

enum class ExportPreset { Web, Game };

/// For a glTF file.
[[nodiscard]] ExportOptions optionsFor(ExportPreset preset);

/// `options` without those that mean nothing to the format.
[[nodiscard]] ExportOptions suitedTo(const ExportFormat& format, ExportOptions options);

/// The files that an export would write.
struct ExportPlan {
    NodeSet nodes;                 ///< all that is written, with its ancestors as groups
    std::vector<NodeId> heads{};   ///< what each file is of; `none` for all the nodes
    QStringList paths{};           ///< one for each head
    QStringList files{};           ///< those, and what goes beside them
    std::vector<ModelId> models{}; ///< if each file is of one, in the place of a head
    bool loneParts = false;        ///< each file has its object in that one's own coordinates, without the tree above
};

/// One file of exactly `nodes`, in the format of the path's extension. Throws `Error` if it is among `inputs`.
[[nodiscard]] ExportPlan planExport(const Scene& scene, const NodeSet& nodes, const QString& path,
                                    const Inputs& inputs = {});

/// The groups of `nodes` that get a file each: the topmost in `selection`, unless they are models. Beside those, or
/// without any, they are the largest groups that do not hold all the objects.
[[nodiscard]] NodeSet groupsForFiles(const Scene& scene, const NodeSet& nodes, const NodeSet& selection);

/// Each of `groups` gets a file, and so does each object outside them, with safe and unique names.
[[nodiscard]] ExportPlan planExportEach(const Scene& scene, const NodeSet& nodes, const QString& folder,
                                        const QString& format, const Inputs& inputs = {}, const NodeSet& groups = {});

/// The same for each part among `nodes`, once however often it occurs.
[[nodiscard]] ExportPlan planExportParts(const Scene& scene, const NodeSet& nodes, const QString& folder,
                                         const QString& format, const Inputs& inputs = {});

/// The same for each model, under its label. Without a `format`, each gets that of `exportFormatFor`.
[[nodiscard]] ExportPlan planExportModels(const Scene& scene, const NodeSet& nodes, const QString& folder,
                                          const QString& format, const Inputs& inputs = {});

/// Replaces `plan.files`, so ask first. Returns a line for each thing that the format could not hold. Errors name the
/// file, and leave an old one whole.
QStringList exportPlan(const Scene& scene, const ExportPlan& plan, const ExportOptions& options, Progress& progress);

struct ExportTrial {
    std::size_t bytes = 0;
    std::size_t files = 0;
    QStringList notes{};
};

/// What `exportPlan` would write and say. It does all the work, and writes nothing.
[[nodiscard]] ExportTrial tryExport(const Scene& scene, const ExportPlan& plan, const ExportOptions& options,
                                    Progress& progress);

} // namespace lariat
