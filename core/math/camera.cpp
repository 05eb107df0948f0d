#include "core/math/camera.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <numbers>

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

Camera lookingFrom(Camera camera, const Vec3& direction) {
    camera.eye = camera.target + glm::normalize(direction) * camera.distance();
    camera.up = direction.x == 0 && direction.z == 0 ? Vec3(0, 0, -glm::sign(direction.y)) : Vec3(0, 1, 0);
    return camera;
}

Camera lookingFrom(const Camera& camera, const StandardView& view) {
    return lookingFrom(camera, Vec3(view.from[0], view.from[1], view.from[2]));
}

Camera framing(Camera camera, const Box& box, double aspect) {
    if (box.empty()) {
        return camera;
    }
    constexpr double margin = 1.1;
    const Mat3 axes = camera.axes();
    const double slope = std::tan(glm::radians(camera.fov) / 2);
    const double smallest = box.diagonal() > 0 ? box.diagonal() * 0.05 : 0.5;
    double halfHeight = std::max(smallest, maxComponent(glm::abs(box.centre())) * 1e-9);
    double distance = halfHeight / slope;
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 local = (box.corner(corner) - box.centre()) * axes;
        const double needed = std::max(std::abs(local.y), std::abs(local.x) / aspect) * margin;
        halfHeight = std::max(halfHeight, needed);
        distance = std::max(distance, local.z + std::max(needed, smallest) / slope);
    }
    camera.target = box.centre();
    camera.eye = camera.target + axes[2] * distance;
    camera.height = camera.orthographic() ? 2 * halfHeight : 0;
    return camera;
}

Camera orbited(Camera camera, const Vec3& pivot, const Vec2& angles) {
    constexpr double pole = std::numbers::pi / 2;
    const Mat3 axes = camera.axes();
    const double elevation = std::asin(std::clamp(axes[2].y, -1.0, 1.0));
    const double rise = std::clamp(elevation + angles.y, -pole, pole) - elevation;
    const Mat3 turn = glm::mat3_cast(glm::angleAxis(angles.x, Vec3(0, 1, 0)) * glm::angleAxis(-rise, axes[0]));
    camera.eye = Affine::about(pivot, turn) * camera.eye;
    camera.target = Affine::about(pivot, turn) * camera.target;
    camera.up = turn * axes[1];
    return camera;
}

Camera zoomed(Camera camera, const Vec3& point, double factor) {
    const double closest = std::max(1e-7, maxComponent(glm::abs(point)) * 1e-10);
    const double distance = camera.distance() * factor;
    if ((factor < 1 && distance < closest) || (factor > 1 && distance > 1e12)) {
        return camera;
    }
    camera.eye = point + (camera.eye - point) * factor;
    camera.target = point + (camera.target - point) * factor;
    camera.height *= factor;
    return camera;
}

Camera withProjection(Camera camera, bool orthographic) {
    const double height = camera.heightAt(camera.distance());
    camera.height = 0;
    camera.eye = camera.target + camera.axes()[2] * (height / camera.heightAt(1));
    camera.height = orthographic ? height : 0;
    return camera;
}

Camera withDepthRange(Camera camera, const Box& scene) {
    const Box box = scene.empty() ? Box{camera.target, camera.target} : scene;
    const Plane depth = Plane::through(camera.eye, -camera.axes()[2]);
    const double reach = depth.spread(box.size() * 0.5) + 0.01 * std::max(box.diagonal(), camera.distance());
    camera.nearDepth = depth(box.centre()) - reach;
    camera.farDepth = depth(box.centre()) + reach;
    if (!camera.orthographic()) { // an orthographic view also shows what lies behind its eye
        camera.nearDepth = std::max(camera.nearDepth * 0.5, camera.distance() * 1e-3);
        camera.farDepth = std::max(camera.farDepth, camera.nearDepth * 2);
    }
    return camera;
}

} // namespace lariat
