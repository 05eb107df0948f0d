#pragma once

#include "core/io/lariat/contents.h"
#include "core/select/pick.h"
#include "core/steps/select_step.h"

namespace lariat {

struct Answer {
    NodeSet objects;
    std::optional<std::vector<Hit>> hits; ///< of a point
    std::optional<FaceSet> faces;         ///< at the level of faces, where `objects` are those that have any
    NodeSet markers{};
    double milliseconds = 0;
};

/// Answers any number of select steps about one scene.
class Selector {
public:
    /// Answers hold only what is `allowed`, in place of what a step's filters would pass. `index` must outlive this.
    Selector(const SceneIndex& index, const std::optional<SavedView>& saved, std::optional<NodeSet> allowed);

    /// A query without a place stands for everything. Throws `Error` if the camera is impossible.
    [[nodiscard]] Answer answer(const SelectStep& query, Progress& progress) const;
    /// Completed from the saved view and the scene.
    [[nodiscard]] View viewOf(const Viewpoint& given) const;
    /// What is to be said of objects that the view leaves out because it frames the rest.
    [[nodiscard]] QString unframed(const Viewpoint& given) const;
    [[nodiscard]] std::optional<Section> sectionOf(const Viewpoint& viewpoint) const;

private:
    [[nodiscard]] bool usesSavedView(const Viewpoint& viewpoint) const;
    [[nodiscard]] SelectOptions optionsOf(const SelectStep& query) const;
    [[nodiscard]] std::vector<Hit> allowedOf(std::vector<Hit> hits) const;
    [[nodiscard]] Answer findObjects(const SelectStep& query, const View& view, Progress& progress) const;
    [[nodiscard]] Answer findFaces(const SelectStep& query, const View& view, Progress& progress) const;
    [[nodiscard]] const Box& framedBounds() const;

    const SceneIndex& index_;
    std::optional<SavedView> saved_;
    std::optional<NodeSet> allowed_;
    mutable std::optional<Box> framedBounds_;
};

} // namespace lariat
