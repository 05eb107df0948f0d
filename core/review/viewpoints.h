#pragma once

#include "core/spatial/scene_index.h"

namespace lariat {

// From the viewpoints of BCF to the scene.

/// Takes the world to BCF's coordinates.
[[nodiscard]] Affine toBcf(const Scene& scene);

[[nodiscard]] Camera movedBy(const Affine& change, Camera camera);

/// A viewpoint in the scene.
struct PlacedView {
    std::optional<Camera> camera{};
    std::optional<Section> section{};
    NodeSet selected{};
    NodeSet hidden{};
    std::vector<std::pair<std::uint32_t, NodeSet>> paints{};
    QStringList remarks{}; ///< on what cannot be shown
};

[[nodiscard]] PlacedView placeView(const TopicView& view, const SceneIndex& index);

} // namespace lariat
