#pragma once

#include "core/scene/scene.h"
#include "tests/support/surfaces.h"

// Slow, plain answers that share no geometry with core/spatial: no trees, no rays, no separating axes.

namespace lariat::test {

/// One to three corners.
using Hull = std::vector<Vec3>;

/// Solves for the nearest points of each face, edge or corner of one with each of the other, and takes the least of the
/// solutions that lie within both.
inline double distanceBetween(const Hull& a, const Hull& b) {
    double least = infinity;
    for (unsigned ofA = 1; ofA < 1U << a.size(); ++ofA) {
        for (unsigned ofB = 1; ofB < 1U << b.size(); ++ofB) {
            const int count = std::popcount(ofA) + std::popcount(ofB) - 2;
            if (count > 3) {
                continue;
            }
            const Vec3& baseA = a[std::countr_zero(ofA)];
            const Vec3& baseB = b[std::countr_zero(ofB)];
            Mat3 spans(0.0);
            int used = 0;
            for (unsigned rest = ofA & (ofA - 1); rest != 0; rest &= rest - 1) {
                spans[used++] = a[std::countr_zero(rest)] - baseA;
            }
            const int spansOfA = used;
            for (unsigned rest = ofB & (ofB - 1); rest != 0; rest &= rest - 1) {
                spans[used++] = baseB - b[std::countr_zero(rest)];
            }
            Mat3 gram = glm::transpose(spans) * spans;
            for (; used < 3; ++used) {
                gram[used][used] = 1;
            }
            const Vec3 weights = glm::inverse(gram) * ((baseB - baseA) * spans);
            std::array sums{0.0, 0.0};
            for (int i = 0; i < 3; ++i) {
                sums[i < spansOfA ? 0 : 1] += weights[i];
            }
            if (weights.x >= 0 && weights.y >= 0 && weights.z >= 0 && sums[0] <= 1 && sums[1] <= 1) {
                least = std::min(least, glm::length(baseA - baseB + spans * weights));
            }
        }
    }
    return least;
}

/// An object's primitives in the world.
struct Figure {
    Figure(const Scene& scene, NodeId id, bool isSolid) : solid(isSolid) {
        for (const std::uint32_t first : scene.geometry(id).data().primitives()) {
            const ConvexPolygon primitive = scene.geometry(id).primitive(first);
            Hull& hull = hulls.emplace_back();
            Box& box = boxes.emplace_back();
            for (const Vec3& corner : primitive.corners()) {
                box.add(hull.emplace_back(scene.world(id) * corner));
            }
        }
    }

    /// By the solid angle that the triangles cover.
    [[nodiscard]] bool contains(const Vec3& point) const {
        double angle = 0;
        for (const Hull& hull : hulls) {
            if (solid && hull.size() == 3) {
                angle += solidAngleOf(hull[0] - point, hull[1] - point, hull[2] - point);
            }
        }
        return std::abs(angle) > 6;
    }

    /// From the surface, or `least` if that is less.
    [[nodiscard]] double distanceTo(const Hull& other, double least = infinity) const {
        Box box;
        for (const Vec3& corner : other) {
            box.add(corner);
        }
        for (std::size_t i = 0; i < hulls.size(); ++i) {
            if (maxComponent(glm::max(box.min - boxes[i].max, boxes[i].min - box.max)) < least) {
                least = std::min(least, distanceBetween(hulls[i], other));
            }
        }
        return least;
    }

    [[nodiscard]] double gapTo(const Vec3& point) const { return contains(point) ? 0 : distanceTo({point}); }

    [[nodiscard]] double gapTo(const Figure& other) const {
        double least = infinity;
        for (const Hull& hull : other.hulls) {
            least = contains(hull[0]) ? 0 : distanceTo(hull, least);
        }
        return std::ranges::any_of(hulls, [&](const Hull& hull) { return other.contains(hull[0]); }) ? 0 : least;
    }

    /// Whether a corner or the middle of one of its primitives is deeper than `depth` in the other's solid, or an edge
    /// goes through one of the other's triangles while both its ends, and all of it from that triangle's edges, keep
    /// that distance.
    [[nodiscard]] bool plainlyEnters(const Figure& other, double depth) const {
        const auto isDeep = [&](const Vec3& point) {
            return other.contains(point) && other.distanceTo({point}) > depth;
        };
        const auto pierces = [&](const Hull& edge, const Hull& face) {
            const auto isClear = [&](int i) { return distanceBetween(edge, {face[i], face[(i + 1) % 3]}) > depth; };
            return face.size() == 3 && distanceBetween(edge, face) < 1e-7 && isClear(0) && isClear(1) && isClear(2) &&
                   distanceBetween({edge[0]}, face) > depth && distanceBetween({edge[1]}, face) > depth;
        };
        for (std::size_t i = 0; i < hulls.size(); ++i) {
            const Hull& hull = hulls[i];
            if (isDeep((hull.front() + hull[hull.size() / 2] + hull.back()) / 3.0) ||
                std::ranges::any_of(hull, isDeep)) {
                return true;
            }
            for (std::size_t j = 0; j < other.hulls.size(); ++j) {
                for (std::size_t k = 0; k < hull.size() && boxes[i].meets(other.boxes[j]); ++k) {
                    if (pierces({hull[k], hull[(k + 1) % hull.size()]}, other.hulls[j])) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    bool solid;
    std::vector<Hull> hulls;
    std::vector<Box> boxes;
};

} // namespace lariat::test
