#pragma once

#include "core/base/progress.h"
#include "core/document/edit.h"

namespace lariat {

struct Reloaded {
    Edit edit;
    QString summary; ///< "2 added, 1 removed, 12 updated, 310 unchanged"
    /// A sentence for each node with edits that could not be kept, or that the file has moved too.
    QStringList conflicts;
};

/// Brings every copy of a model up to `file`, which is one model with a baseline, by a three-way merge: what the file
/// has changed is taken, and what the user has changed stays. Nodes keep their ids. docs/reference/models.md has the
/// rules.
[[nodiscard]] Reloaded reloadModel(const Scene& scene, ModelId model, const Scene& file, Progress& progress);

} // namespace lariat
