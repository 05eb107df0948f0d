#pragma once

#include "core/math/ray.h"

namespace lariat {

struct Camera {
    Vec3 eye{0, 0, 10};
    Vec3 target{0.0};
    Vec3 up{0, 1, 0};
    double fov = 40;   ///< vertical, in degrees
    double height = 0; ///< the world height of an orthographic view; 0 for perspective
    double nearDepth = 0.1;
    double farDepth = 1000;

    [[nodiscard]] bool orthographic() const { return height > 0; }
    [[nodiscard]] double distance() const { return glm::distance(eye, target); }
    /// The world height of the view at `depth` in front of the eye.
    [[nodiscard]] double heightAt(double depth) const;
    /// Unit columns: right, up and backward.
    [[nodiscard]] Mat3 axes() const;
    /// Whether the fields describe a view: finite, with a direction, an up beside it and a depth range.
    [[nodiscard]] bool valid() const;
    bool operator==(const Camera&) const = default;
};

/// A camera's map to the screen, as linear functions of position: a point lands on (x / w, y / w).
struct Projection {
    Plane x;
    Plane y;
    Plane w;

    Vec2 operator()(const Vec3& point) const { return Vec2(x(point), y(point)) / w(point); }
    [[nodiscard]] Projection before(const Affine& transform) const {
        return {x.before(transform), y.before(transform), w.before(transform)};
    }

    /// A rectangle around the picture of `box`, unless the box reaches behind the eye.
    [[nodiscard]] std::optional<Rect> around(const Box& box) const {
        const Vec3 half = box.size() * 0.5;
        const double nearest = w(box.centre()) - w.spread(half);
        if (nearest <= 0) {
            return std::nullopt;
        }
        const Vec2 middle = (*this)(box.centre());
        const Vec2 spread((x - w * middle.x).spread(half), (y - w * middle.y).spread(half));
        return Rect::around(middle, spread / nearest);
    }
};

/// A camera and its viewport. Screen coordinates are logical pixels from the top left, with y down.
class View {
public:
    View() : View({}, {1, 1}) {}
    View(const Camera& camera, const Vec2& size);

    [[nodiscard]] const Camera& camera() const { return camera_; }
    [[nodiscard]] const Vec2& size() const { return size_; }
    [[nodiscard]] Rect screen() const { return {Vec2(0.0), size_}; }
    [[nodiscard]] const Mat3& axes() const { return axes_; }
    [[nodiscard]] const Projection& projection() const { return projection_; }

    [[nodiscard]] Vec2 project(const Vec3& point) const { return projection_(point); }
    [[nodiscard]] double depth(const Vec3& point) const { return glm::dot(camera_.eye - point, axes_[2]); }
    /// The world size of one pixel at `depth`.
    [[nodiscard]] double pixelSize(double depth) const { return camera_.orthographic() ? pixel_ : pixel_ * depth; }

    /// The ray through `pixel` from the near plane to the far plane. Its parameter is depth.
    [[nodiscard]] Ray ray(const Vec2& pixel) const;
    /// The half-spaces around all that is seen in `rect`: left, right, top, bottom, near and far.
    [[nodiscard]] std::array<Plane, 6> frustum(const Rect& rect) const;

    bool operator==(const View& other) const { return camera_ == other.camera_ && size_ == other.size_; }

private:
    Camera camera_;
    Vec2 size_;
    Mat3 axes_;
    double pixel_; ///< the world size of a pixel at depth 1
    Projection projection_;
};

struct StandardView {
    const char* name;
    std::array<double, 3> from; ///< the direction from the target to the eye
};

inline constexpr std::array<StandardView, 7> standardViews{{{"front", {0, 0, 1}},
                                                            {"back", {0, 0, -1}},
                                                            {"right", {1, 0, 0}},
                                                            {"left", {-1, 0, 0}},
                                                            {"top", {0, 1, 0}},
                                                            {"bottom", {0, -1, 0}},
                                                            {"iso", {1, 1, 1}}}};

/// Looks at the same target from `direction`, upright.
[[nodiscard]] Camera lookingFrom(Camera camera, const Vec3& direction);
[[nodiscard]] Camera lookingFrom(const Camera& camera, const StandardView& view);

/// Moves without turning until `box` fills a viewport whose width is `aspect` times its height.
[[nodiscard]] Camera framing(Camera camera, const Box& box, double aspect);

/// Turns about `pivot` by `angles` in radians: x around the world's up axis, then y up or down, as far as the poles.
[[nodiscard]] Camera orbited(Camera camera, const Vec3& pivot, const Vec2& angles);

/// Scales the view by `factor` (under 1 goes closer), with `point` keeping its place on the screen.
[[nodiscard]] Camera zoomed(Camera camera, const Vec3& point, double factor);

/// Changes the projection, keeping the size of things at the target.
[[nodiscard]] Camera withProjection(Camera camera, bool orthographic);

/// Sets the near and far planes around `scene`, whatever its size.
[[nodiscard]] Camera withDepthRange(Camera camera, const Box& scene);

} // namespace lariat
