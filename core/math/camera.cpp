#include "core/math/camera.h"

namespace lariat {

double Camera::heightAt(double depth) const {
    return orthographic() ? height : 2 * depth * std::tan(glm::radians(fov) / 2);
}

Mat3 Camera::axes() const {
    const Vec3 back = glm::normalize(eye - target);
    const Vec3 right = glm::normalize(glm::cross(up, back));
    return {right, glm::cross(back, right), back};
}

bool Camera::valid() const {
    const bool placed = inRange(eye) && inRange(target) && inRange(up) && inRange({height, nearDepth, farDepth});
    return placed && distance() > 0 &&
           glm::length(glm::cross(up, eye - target)) > 1e-9 * glm::length(up) * distance() && fov > 0 && fov < 180 &&
           height >= 0 && nearDepth < farDepth && (orthographic() || nearDepth > 0);
}

View::View(const Camera& camera, const Vec2& size)
    : camera_(camera), size_(size), axes_(camera.axes()), pixel_(camera.heightAt(1) / size.y) {
    const Plane w = camera.orthographic() ? Plane{Vec3(0.0), 1} : Plane::through(camera.eye, -axes_[2]);
    projection_ = {Plane::through(camera.eye, axes_[0] / pixel_) + w * (size.x / 2),
                   Plane::through(camera.eye, -axes_[1] / pixel_) + w * (size.y / 2), w};
}

Ray View::ray(const Vec2& pixel) const {
    const Vec2 offset = (pixel - size_ * 0.5) * pixel_;
    const Vec3 aside = axes_[0] * offset.x - axes_[1] * offset.y;
    if (camera_.orthographic()) {
        return {camera_.eye + aside, -axes_[2], camera_.nearDepth, camera_.farDepth};
    }
    return {camera_.eye, aside - axes_[2], camera_.nearDepth, camera_.farDepth};
}

std::array<Plane, 6> View::frustum(const Rect& rect) const {
    const auto& [x, y, w] = projection_;
    const Plane ahead = Plane::through(camera_.eye, -axes_[2]);
    return {x - w * rect.min.x,
            w * rect.max.x - x,
            y - w * rect.min.y,
            w * rect.max.y - y,
            Plane{ahead.normal, ahead.offset - camera_.nearDepth},
            Plane{-ahead.normal, camera_.farDepth - ahead.offset}};
}

} // namespace lariat
