#include "render/frame.h"

namespace lariat {

glm::mat4 Look::projection(bool zeroToOne) const {
    const Camera& camera = view.camera();
    const Vec2 scale = 2.0 / (view.size() * view.pixelSize(1));
    const glm::dvec4 w = camera.orthographic() ? glm::dvec4(0, 0, 0, 1) : glm::dvec4(0, 0, -1, 0);
    const glm::dvec4 z = glm::dvec4(0, 0, 1, camera.farDepth) *
                         ((camera.orthographic() ? 1 : camera.nearDepth) / (camera.farDepth - camera.nearDepth));
    return glm::transpose(glm::dmat4({scale.x, 0, 0, 0}, {0, scale.y, 0, 0}, zeroToOne ? z : z * 2.0 - w, w));
}

} // namespace lariat
