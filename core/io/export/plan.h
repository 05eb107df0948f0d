#pragma once

#include "core/io/export/formats.h"
#include "core/io/export/paths.h"
#include "core/scene/scene.h"

#include <QStringList>

namespace lariat {

/// By its extension. Throws `Error` if Lariat writes none such.
[[nodiscard]] const ExportFormat& formatOfPath(const QString& path);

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

/// What one of its files holds: in the tree's order, from the model down.
[[nodiscard]] std::vector<NodeId> nodesOfFile(const Scene& scene, const ExportPlan& plan, std::size_t file);

} // namespace lariat
