#pragma once

#include "render/draw_budget.h"
#include "render/scene_painter.h"

namespace lariat {

/// A picture of some objects: drawn at once within the budget, then again in full, a slice at a time, behind the
/// scenes.
class KeptPicture {
public:
    KeptPicture(Gl& gl, ScenePainter& painter, DrawBudget& budget, std::vector<Pass> passes)
        : gl_(gl), painter_(painter), budget_(budget), passes_(std::move(passes)) {}

    /// Draws `objects` as well as the budget allows.
    void draw(const SceneIndex& index, const Look& look, NodeSet objects);
    /// Starts from `still`, and draws `list` over it where `motion` has its objects.
    void drawOver(const Picture& still, const Scene& scene, const Look& look, const DrawList& list,
                  const Motion& motion);
    /// One more slice of the full picture, which takes the first one's place when it is done. The scene and `look`
    /// must be those of `draw`.
    void refine(const SceneIndex& index, const Look& look);

    /// In place of `refine`: draws within the budget once more, and is done unless something is still being prepared.
    void settleForCoarse(const SceneIndex& index, const Look& look);

    [[nodiscard]] bool finished() const { return finished_; }
    /// Whether the last slice could not go on, because a mesh or a texture is still being prepared.
    [[nodiscard]] bool waiting() const { return waiting_; }
    [[nodiscard]] const Picture& picture() const { return *shown_; }

private:
    Picture& sized(std::unique_ptr<Picture>& picture, const Look& look);

    Gl& gl_;
    ScenePainter& painter_;
    DrawBudget& budget_;
    std::vector<Pass> passes_;
    std::unique_ptr<Picture> shown_;
    std::unique_ptr<Picture> pending_;
    NodeSet objects_;
    std::optional<DrawList> full_;
    std::size_t pass_ = 0;
    std::size_t next_ = 0;
    bool finished_ = true;
    bool waiting_ = false;
};

} // namespace lariat
