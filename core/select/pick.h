#pragma once

#include "core/spatial/region/query.h"
#include "core/spatial/scene_index.h"

namespace lariat {

struct Hit {
    NodeId object;
    double distance; ///< along the ray from the eye, or from the eye's plane if orthographic
};

/// The selectable objects under a point, nearest first.
[[nodiscard]] std::vector<Hit> pick(const SceneIndex& index, const PointQuery& query);

/// The selectable markers within the query's tolerance of its point, covered or not. The nearest on the screen is
/// first.
[[nodiscard]] std::vector<Hit> pickMarkers(const Scene& scene, const PointQuery& query);

/// The point of a segment whose picture is nearest to a pixel.
struct Approach {
    double pixels = infinity;
    double depth = infinity;
};

/// The segment from `a` to `b` must be in front of the eye.
[[nodiscard]] Approach approach(const View& view, const Vec3& a, const Vec3& b, const Vec2& pixel);
/// The same for the nearest of its edges.
[[nodiscard]] Approach approachOutline(const View& view, const ConvexPolygon& polygon, const Vec2& pixel);

} // namespace lariat
