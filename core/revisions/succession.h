#pragma once

#include "core/base/progress.h"
#include "core/scene/scene.h"

namespace lariat {

/// What has become of a model's entities in another revision of its file.
struct Succession {
    std::vector<NodeId> successors; ///< by row of the baseline: a node of the file, or `none`
    NodeSet added;                  ///< the nodes of the file that hold nothing, and that the old one lacked
    NodeSet namesakes{}; ///< those that only their path ties to something that the user has deleted. Some may be added

    /// The nodes of the file that the old one had too.
    [[nodiscard]] NodeSet paired() const;
};

/// Pairs the model as it was read with `file`, so the user's edits make no difference. Both have a baseline. It goes as
/// `pairNodes` does, and the two tops are always a pair.
[[nodiscard]] Succession successionOf(const Scene& scene, ModelId model, const Scene& file, Progress& progress);

} // namespace lariat
