#pragma once

#include "core/scene/face_set.h"

#include <QStringList>

namespace lariat {

struct SavedView {
    Camera camera;
    std::optional<Section> section;

    bool operator==(const SavedView&) const = default;
};

/// What a document, an imported model or the clipboard holds. The scene has no removed rows.
struct Contents {
    SceneData scene;
    NodeSet selection{};
    std::optional<SavedView> view{};
    QStringList warnings{}; ///< what an import repaired, missed or dropped
    QStringList inputs{};   ///< the files that no command may replace: the models, and all that was read with them
    FaceSet faces{};        ///< selected in place of nodes
    QStringList notes{};    ///< how models were placed. They are never saved
};

/// All that is live in `scene` and in use, with its lists, `selection` and `faces` carried over to the fresh ids.
[[nodiscard]] Contents contentsOf(const Scene& scene, const NodeSet& selection, const std::optional<SavedView>& view,
                                  const FaceSet& faces = {});

/// `nodes` with their bones and their ancestors, and nothing of the rest, as docs/reference/export.md has it. `scene`
/// has the ids of `whole`, which gives the selection, the view and the inputs, and the faces of objects whose mesh is
/// that in `whole.scene`. The groups of `spared` models keep their properties, for a writer that decides for itself
/// which to leave out.
[[nodiscard]] Contents partOf(const Scene& scene, const NodeSet& nodes, const Contents& whole,
                              const IdSet& spared = {});

/// What the clipboard holds of `nodes`: they and their bones alone, where they stand.
[[nodiscard]] Contents copyOf(const Scene& scene, const NodeSet& nodes);

/// What a part keeps of what its file says of itself: the copyright, and the extras of its "asset", where its author
/// and its licence are named.
[[nodiscard]] Asset creditsOf(const Asset& asset);

/// A mesh's extras go too, since they are its objects' properties, and so do those in a glTF file's further scenes.
void dropProperties(SceneData& scene);

} // namespace lariat
