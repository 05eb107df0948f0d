#include "render/frame.h"

namespace lariat {

glm::mat4 Look::projection(bool zeroToOne) const {
    const Camera& camera = view.camera();
    const Vec2 scale = 2.0 / (area().size() * view.pixelSize(1));
    const Vec2 shift = (view.screen().centre() - area().centre()) * Vec2(2, -2) / area().size();
    const glm::dvec4 w = camera.orthographic() ? glm::dvec4(0, 0, 0, 1) : glm::dvec4(0, 0, -1, 0);
    const glm::dvec4 z = glm::dvec4(0, 0, 1, camera.farDepth) *
                         ((camera.orthographic() ? 1 : camera.nearDepth) / (camera.farDepth - camera.nearDepth));
    return glm::transpose(glm::dmat4(glm::dvec4(scale.x, 0, 0, 0) + w * shift.x,
                                     glm::dvec4(0, scale.y, 0, 0) + w * shift.y, zeroToOne ? z : z * 2.0 - w, w));
}

bool Look::seesAs(const Look& other) const {
    Camera camera = other.view.camera();
    camera.nearDepth = view.camera().nearDepth;
    camera.farDepth = view.camera().farDepth;
    return view == View(camera, other.view.size()) && pixelRatio == other.pixelRatio && section == other.section;
}

} // namespace lariat
