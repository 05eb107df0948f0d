#pragma once

#include "app/options/place.h"
#include "core/base/progress.h"
#include "core/io/document/contents.h"
#include "core/scene/face_set.h"
#include "core/select/pick.h"

namespace lariat::cli {

struct Answer {
    NodeSet objects;
    std::optional<std::vector<Hit>> hits; ///< of a point
    std::optional<FaceSet> faces;         ///< at the level of faces, where `objects` are those that have any
    double milliseconds = 0;
};

/// Answers queries about one scene.
class Answerer {
public:
    /// Answers hold only what is `allowed`, and are then inverted if `invert` is set. `index` must outlive this.
    Answerer(const SceneIndex& index, const std::optional<SavedView>& saved, std::optional<NodeSet> allowed,
             bool invert);

    /// A query without a place stands for everything. Throws `Error` if the camera is impossible.
    [[nodiscard]] Answer answer(const PlaceQuery& query, Progress& progress) const;
    /// The query's own, completed from the saved view and the scene.
    [[nodiscard]] View viewOf(const PlaceQuery& query) const;
    [[nodiscard]] SelectOptions optionsOf(const PlaceQuery& query) const;

private:
    [[nodiscard]] bool usesSavedView(const PlaceQuery& query) const;
    [[nodiscard]] std::vector<Hit> hitsOf(const PointQuery& query) const;
    [[nodiscard]] Answer findObjects(const PlaceQuery& query, const View& view, Progress& progress) const;
    [[nodiscard]] Answer findFaces(const PlaceQuery& query, const View& view, Progress& progress) const;
    [[nodiscard]] const Box& shownBounds() const;

    const SceneIndex& index_;
    std::optional<SavedView> saved_;
    std::optional<NodeSet> allowed_;
    bool invert_;
    mutable std::optional<Box> shownBounds_;
};

} // namespace lariat::cli
