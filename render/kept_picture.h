#pragma once

#include "render/draw_budget.h"
#include "render/scene_painter.h"

namespace lariat {

/// A layer, and what to draw of it.
struct PlannedLayer {
    const Scene* scene;
    DrawList list;
    Coat coat;
};
using Plan = std::vector<PlannedLayer>;

/// `planWithin` for each layer that has objects, with an equal share of the budget.
[[nodiscard]] Plan planLayers(std::size_t budget, std::span<const Layer> layers, const Look& look,
                              Culling culling = Culling::ToView);

/// A picture of some objects: drawn at once within the budget, then again in full, a slice at a time, behind the
/// scenes.
class KeptPicture {
public:
    KeptPicture(Gl& gl, ScenePainter& painter, DrawBudget& budget, std::vector<Pass> passes)
        : gl_(gl), painter_(painter), budget_(budget), passes_(std::move(passes)) {}

    /// Draws `layers` as well as the budget allows.
    void draw(std::vector<Layer> layers, const Look& look);
    /// Starts from `still`, and draws `plan` over it where `motion` has its objects.
    void drawOver(const Picture& still, const Plan& plan, const Look& look, const Motion& motion);
    /// One more slice of the full picture, which takes the first one's place when it is done. The scenes and `look`
    /// must be those of `draw`.
    void refine(const Look& look);

    /// In place of `refine`: draws within the budget once more, and is done unless something is still being prepared.
    void settleForCoarse(const Look& look);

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
    std::vector<Layer> layers_;
    std::optional<Plan> full_;
    std::size_t stage_ = 0; ///< counts through the layers of each pass in turn
    std::size_t next_ = 0;
    bool finished_ = true;
    bool waiting_ = false;
};

} // namespace lariat
