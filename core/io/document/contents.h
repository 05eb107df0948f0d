#pragma once

#include "core/geometry/camera.h"
#include "core/geometry/measurement.h"
#include "core/scene/scene.h"

#include <QStringList>

namespace lariat {

struct SavedView {
    Camera camera;
    std::optional<Section> section;
    std::vector<Measurement> measurements{};

    bool operator==(const SavedView&) const = default;
};

/// What a document, an imported model or the clipboard holds. The scene has no removed rows.
struct Contents {
    SceneData scene;
    NodeSet selection{};
    std::optional<SavedView> view{};
    QStringList warnings{}; ///< what an import repaired, missed or dropped
    QStringList sources{};  ///< the canonical paths of the files that an import read: the model and its companions
};

/// All that is live in `scene`, with its sets and `selection` carried over to the fresh ids.
[[nodiscard]] Contents contentsOf(const Scene& scene, const NodeSet& selection, const std::optional<SavedView>& view);

/// `nodes` and their ancestors alone, with the view and the sources of `whole` and what is left of its sets and
/// selection. `scene` is that of `whole`.
[[nodiscard]] Contents partOf(const Scene& scene, const NodeSet& nodes, const Contents& whole);

} // namespace lariat
