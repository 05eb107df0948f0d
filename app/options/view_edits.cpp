#include "app/options/view_edits.h"

#include "core/geometry/navigation.h"
#include "core/scene/measure.h"

namespace lariat::cli {

void followView(std::optional<SavedView>& view, const Edit& edit, const Scene& scene) {
    if (!edit.section && !edit.camera) {
        return;
    }
    if (!view) {
        const Box bounds = tightBounds(scene, scene.shown());
        const Camera camera = framing(lookingFrom(Camera(), standardViews.back()), bounds, 16.0 / 9);
        view = {withDepthRange(camera, bounds), std::nullopt};
    }
    view->section = edit.section.value_or(view->section);
    view->camera = edit.camera ? withDepthRange(*edit.camera, tightBounds(scene, scene.objects())) : view->camera;
}

} // namespace lariat::cli
