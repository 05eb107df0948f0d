#pragma once

#include "core/base/progress.h"
#include "core/io/export/plan.h"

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

/// Replaces `plan.files`, so ask first. Returns a line for each thing that the format could not hold. Errors name the
/// file, and leave an old one whole.
QStringList writePlan(const Scene& scene, const ExportPlan& plan, const ExportOptions& options, Progress& progress);

struct ExportTrial {
    std::size_t bytes = 0;
    std::size_t files = 0;
    QStringList notes{};
};

/// What `writePlan` would write and say. It does all the work, and writes nothing.
[[nodiscard]] ExportTrial tryExport(const Scene& scene, const ExportPlan& plan, const ExportOptions& options,
                                    Progress& progress);

} // namespace lariat
