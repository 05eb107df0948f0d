#include "core/spatial/region/shape_overlap.h"

namespace lariat {
namespace {

/// Where `plane` cuts the unit cube.
ConvexPolygon cutThroughUnitCube(const Plane& plane) {
    const double length = glm::length(plane.normal);
    const Vec3 centre(0.5);
    if (!(std::abs(plane(centre)) < length)) {
        return {};
    }
    const Vec3 normal = plane.normal / length;
    const Vec3 middle = centre - normal * (plane(centre) / length);
    const Vec3 u = perpendicularTo(normal) * 2.0;
    const Vec3 v = glm::cross(normal, u);
    ConvexPolygon cut{middle + u, middle + v, middle - u, middle - v};
    for (const Plane& side : planesOf({Vec3(0.0), Vec3(1.0)})) {
        cut.clip(side);
    }
    return cut;
}

} // namespace

bool meetsPrimitives(const Volume& volume, const Geometry& geometry) {
    // One vertex inside settles it. Mostly a single plane is open, and the vertex furthest past that is the one to try.
    Vec3 inward(0.0);
    for (Tests rest = volume.tests() & planeTests; rest != 0; rest &= rest - 1) {
        inward += volume.plane(std::countr_zero(rest)).normal;
    }
    if (volume.tests() == 0 || volume.contains(geometry.tipToward(inward))) {
        return true;
    }
    return volume.walk(geometry.tree(), [&](Bvh::Items items, Tests open) {
        return open == 0 || std::ranges::any_of(items, [&](std::uint32_t item) {
                   ConvexPolygon polygon = geometry.primitive(item);
                   return volume.meets(polygon, open);
               });
    });
}

// What the planes leave of the box is convex, and its picture is that of its faces: pieces of the box's own, and cuts
// along the planes. As the unit cube, even a flat box has a proper inside.
bool meetsSolid(const Volume& volume, const Box& box) {
    const Volume local = volume.before(unitCubeTo(box), volume.tests());
    for (int side = 0; side < 6; ++side) {
        if (ConvexPolygon face = faceOf({Vec3(0.0), Vec3(1.0)}, side); local.meets(face, local.tests())) {
            return true;
        }
    }
    for (Tests rest = local.tests() & planeTests; rest != 0; rest &= rest - 1) {
        const int number = std::countr_zero(rest);
        ConvexPolygon cut = cutThroughUnitCube(local.plane(number));
        if (!cut.corners().empty() && local.meets(cut, local.tests() & ~(1U << number))) {
            return true;
        }
    }
    return false;
}

// A sphere that reaches none of the volume's walls is, between the near and far planes, wholly in it or wholly out.
Overlap classify(const Sphere& sphere, const View& view, const Outline& outline) {
    const Camera& camera = view.camera();
    const double depth = view.depth(sphere.centre);
    const double nearestInRange = std::clamp(depth, camera.nearDepth, camera.farDepth);
    if (std::abs(nearestInRange - depth) > sphere.radius) {
        return Overlap::Outside;
    }
    const std::optional<Rect> picture = view.projection().around(Box::around(sphere.centre, Vec3(sphere.radius)));
    if (!picture || outline.estimate(*picture) == Overlap::Crossing) {
        for (const auto& [from, to] : outline.edges()) {
            if (picture && !picture->meets({glm::min(from, to), glm::max(from, to)})) {
                continue;
            }
            const Ray a = view.ray(from);
            const Ray b = view.ray(to);
            const std::array wall{Triangle{{a.at(a.start), a.at(a.end), b.at(b.end)}},
                                  Triangle{{a.at(a.start), b.at(b.end), b.at(b.start)}}};
            if (std::min(wall[0].squaredDistance(sphere.centre), wall[1].squaredDistance(sphere.centre)) <=
                sphere.radius * sphere.radius) {
                return Overlap::Crossing;
            }
        }
    }
    if (!outline.contains(view.project(sphere.centre - view.axes()[2] * (nearestInRange - depth)))) {
        return Overlap::Outside;
    }
    const bool withinDepth = depth - sphere.radius >= camera.nearDepth && depth + sphere.radius <= camera.farDepth;
    return withinDepth ? Overlap::Inside : Overlap::Crossing;
}

} // namespace lariat
