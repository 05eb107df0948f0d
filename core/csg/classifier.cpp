#include "core/csg/classifier.h"

#include "core/bvh/walk_ray.h"
#include "core/bvh/walk_region.h"

namespace lariat::csg {
namespace {

/// Added to a normal, these make rays that run along no edge or face that a model is likely to have.
const std::array<Vec3, 4> skews{Vec3(0.1931, 0.2713, 0.1217), Vec3(0.4513, -0.3877, -0.4139),
                                Vec3(-0.4271, 0.4637, -0.3719), Vec3(-0.3947, -0.4391, 0.4721)};

} // namespace

Classifier::Surroundings Classifier::look(const Bvh& tree, std::uint32_t face, const Vec3& point, const Vec3& side,
                                          const Vec3& skew) const {
    const Vec3 direction = side + skew;
    const double flushWithin = 3 * all_.tolerance / glm::dot(direction, side);
    const Ray ray{point, direction, -flushWithin};
    Surroundings found;
    walkRay(tree, ray, [&](Bvh::Items items) {
        budget_.spend(items.size());
        for (const std::uint32_t triangle : items) {
            const std::uint32_t other = all_.faceOf[triangle];
            const auto hit = other == face ? std::nullopt : intersect(ray, all_.at(triangle));
            if (!hit) {
                continue;
            }
            const bool leaves = glm::dot(all_.faces[other].plane.normal, direction) > 0;
            if (hit->t <= flushWithin && seams_.flush(face, other)) {
                ++(leaves ? found.alike : found.opposed);
                found.earlier = found.earlier || (leaves && other < face);
            } else if (hit->t > 0) {
                found.depth += leaves ? 1 : -1;
            }
        }
    });
    return found;
}

int Classifier::shellsThrough(std::uint32_t face, const Vec3& point) const {
    const Vec3& normal = all_.faces[face].plane.normal;
    const auto through = [&](const Vec3& side, const Vec3& skew) {
        const Surroundings host = look(all_.hostTree, face, point, side, skew);
        return host.depth - host.opposed;
    };
    if (hostIsClosed_) {
        return through(normal, skews[0]);
    }
    int votes = 0; // a ray may escape through a gap, so three quarters of them must agree
    for (const Vec3& skew : skews) {
        votes += std::clamp(through(normal, skew), -1, 1) + std::clamp(through(-normal, -skew), -1, 1);
    }
    return votes / 6;
}

int Classifier::copies(std::uint32_t face, const Vec3& point) const {
    const Surroundings cutters = look(all_.cutterTree, face, point, all_.faces[face].plane.normal, skews[0]);
    const int othersBehind = cutters.depth + cutters.alike - cutters.opposed;
    if (all_.faces[face].ofHost()) {
        return (othersBehind > 0) == (operation_ == BooleanOperation::Intersect) ? 1 : 0;
    }
    if (cutters.depth > 0 || cutters.earlier || othersBehind < 0) { // it does not bound the cutters taken together
        return 0;
    }
    if (operation_ == BooleanOperation::Unite) {
        return 1;
    }
    return shellsThrough(face, point) * (operation_ == BooleanOperation::Subtract ? -1 : 1);
}

} // namespace lariat::csg
