#pragma once

#include "core/math/affine.h"

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace lariat {

/// A line between two points that no triangle may cross. The winding number is `weight` more on its left than on its
/// right, so those with a weight must form loops.
struct ConstrainedEdge {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    int weight = 1;
};

struct PlaneTriangle {
    std::array<std::uint32_t, 3> corners; ///< anticlockwise
    int winding;
    std::uint32_t region; ///< shared by triangles with no border between them
};

struct Triangulation {
    std::vector<PlaneTriangle> triangles; ///< those whose winding number is not zero, region by region
    /// No point is ever added, so of two borders that cross, one is bent through an end of the other. These are the
    /// triangles between the borders as given and as bent, with the borders' weights. They may run either way.
    std::vector<PlaneTriangle> detours;
};

/// The constrained Delaunay triangulation of finite `points`. Of equal points only one is used. Borders may overlap and
/// run through points. The time is near linear; there is no result if they are so tangled that it would not be.
[[nodiscard]] std::optional<Triangulation> triangulateConstrained(std::span<const Vec2> points,
                                                                  std::span<const ConstrainedEdge> borders);

/// Takes points to a plane's own coordinates, in which the normal points at the viewer.
class Flattener {
public:
    Flattener(const Vec3& origin, const Vec3& normal)
        : origin_(origin), x_(perpendicularTo(normal)), y_(glm::cross(glm::normalize(normal), x_)) {}

    Vec2 operator()(const Vec3& point) const { return {glm::dot(point - origin_, x_), glm::dot(point - origin_, y_)}; }

private:
    Vec3 origin_;
    Vec3 x_;
    Vec3 y_;
};

/// Appends the triangles of one nearly planar polygon, as triples of places in `points`, wound as its first loop.
///
/// `points` holds the loops one after another, and `loopEnds` where each ends; if it is empty there is one loop. They
/// may be concave, touch, be joined by keyholes, repeat corners and run either way: what lies within an odd number of
/// them is covered. No corner is skipped for lying on a straight line, so neighbours meet. A polygon that crosses
/// itself or has no area still gets triangles that span its outline. The time is near linear.
void triangulate(std::span<const Vec3> points, std::span<const std::uint32_t> loopEnds,
                 std::vector<std::uint32_t>& triangles);

/// The normal of a loop, on the side from which it runs anticlockwise. Its length is twice the area.
[[nodiscard]] Vec3 loopNormal(std::span<const Vec3> loop);

} // namespace lariat
