#pragma once

#include "core/math/camera.h"

namespace lariat {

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
