#include "app/view/gestures/camera_drag.h"

#include "core/spatial/rays/ray_caster.h"

namespace lariat {

std::optional<Vec3> pointUnder(Editor& editor, const Vec2& pixel) {
    const Ray ray = editor.viewState().view().ray(pixel);
    const RayHit hit =
        RayCaster(editor.viewState().index(), editor.scene().shown(), editor.viewState().section()).nearest(ray);
    return hit ? std::optional(ray.at(hit.t)) : std::nullopt;
}

void dragCamera(ViewState& viewState, const Vec3& pivot, const Vec2& pixels, bool pan) {
    constexpr double radiansPerPixel = 0.007;
    if (!pan) {
        viewState.setCamera(orbited(viewState.camera(), pivot, Vec2(-pixels.x, pixels.y) * radiansPerPixel));
        return;
    }
    const View view = viewState.view();
    const Vec3 shift = view.axes() * Vec3(-pixels.x, pixels.y, 0) * view.pixelSize(view.depth(pivot));
    Camera camera = viewState.camera();
    camera.eye += shift;
    camera.target += shift;
    viewState.setCamera(camera);
}

void zoomAt(Editor& editor, const Vec2& pixel, double notches) {
    zoomBy(editor, pixel, std::pow(0.82, notches));
}

void zoomBy(Editor& editor, const Vec2& pixel, double factor) {
    Camera camera = editor.viewState().camera();
    const Vec3 point = pointUnder(editor, pixel).value_or(editor.viewState().view().ray(pixel).at(camera.distance()));
    if (!camera.orthographic()) { // the near plane and the next steps then suit what is being looked at
        camera.target = camera.eye - camera.axes()[2] * editor.viewState().view().depth(point);
    }
    editor.viewState().setCamera(zoomed(camera, point, factor));
}

} // namespace lariat
