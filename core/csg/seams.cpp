#include "core/csg/seams.h"

#include "core/bvh/walk_ray.h"
#include "core/bvh/walk_region.h"

namespace lariat::csg {
namespace {

/// What it costs, in the budget's steps, to carry one more line through to the result.
constexpr std::size_t lineCost = 20;

/// A stretch of the line along which two planes meet.
struct Stretch {
    double start = infinity;
    double end = -infinity;
    Vec3 first{0.0};
    Vec3 last{0.0};
};

class SeamFinder {
public:
    SeamFinder(Faces& all, const Box& region, Budget& budget) : all_(all), region_(region), budget_(budget) {
        result_.changed.resize(all.faces.size());
    }

    Seams find() {
        for (const std::uint32_t triangle : all_.cutterTree.items()) {
            if (const Box box = all_.boxOf(triangle).intersected(region_); !box.empty() && !budget_.spent()) {
                meetNeighbours(triangle, box);
            }
        }
        std::ranges::sort(result_.flushPairs);
        addCrossings();
        for (std::uint32_t triangle = 0; triangle < all_.triangles.size(); ++triangle) {
            if (faceAt(triangle).box.meets(region_)) {
                lines_.addTriangle(all_.triangles[triangle], all_.faceOf[triangle]);
            }
        }
        splitLines();
        return std::move(result_);
    }

private:
    [[nodiscard]] const Face& faceAt(std::uint32_t triangle) const { return all_.faces[all_.faceOf[triangle]]; }

    void meetNeighbours(std::uint32_t triangle, const Box& box) {
        const Plane& plane = faceAt(triangle).plane;
        const Plane margin{Vec3(0.0), all_.tolerance};
        std::array<Plane, 8> around{plane + margin, margin - plane};
        std::ranges::copy(planesOf(box), around.begin() + 2);
        for (const Bvh* tree : {&all_.hostTree, &all_.cutterTree}) {
            walkRegion(*tree, around, [&](Bvh::Items items, Tests) {
                for (const std::uint32_t other : items) {
                    if (all_.faceOf[other] < all_.faceOf[triangle] && all_.boxOf(other).meets(box)) {
                        meet(other, triangle);
                    }
                }
                return !budget_.spend(items.size());
            });
        }
    }

    /// Of a triangle's corners over a plane, and zero within the tolerance.
    [[nodiscard]] Vec3 heights(std::uint32_t triangle, const Plane& plane) const {
        Vec3 result;
        for (int i = 0; i < 3; ++i) {
            const double height = plane(all_.corner(triangle, i));
            result[i] = std::abs(height) > all_.tolerance ? height : 0;
        }
        return result;
    }

    /// Where the triangle with these heights is in the plane.
    [[nodiscard]] Stretch section(std::uint32_t triangle, const Vec3& height, const Vec3& direction) const {
        Stretch stretch;
        const auto add = [&](const Vec3& point) {
            const double along = glm::dot(point, direction);
            if (along < stretch.start) {
                stretch.start = along;
                stretch.first = point;
            }
            if (along > stretch.end) {
                stretch.end = along;
                stretch.last = point;
            }
        };
        for (int i = 0; i < 3; ++i) {
            const Vec3& corner = all_.corner(triangle, i);
            if (height[i] == 0) {
                add(corner);
            }
            for (int j = 0; j < 3; ++j) {
                if (height[i] < 0 && height[j] > 0) {
                    add(corner + (all_.corner(triangle, j) - corner) * (height[i] / (height[i] - height[j])));
                }
            }
        }
        return stretch;
    }

    [[nodiscard]] bool areNeighbours(std::uint32_t a, std::uint32_t b) const {
        const auto inB = [&](std::uint32_t corner) { return std::ranges::count(all_.triangles[b], corner) > 0; };
        return faceAt(a).operand == faceAt(b).operand && std::ranges::count_if(all_.triangles[a], inB) >= 2;
    }

    /// Flush faces need no seams: where one of them ends, the next face of its operand leaves the plane, and makes one.
    void meet(std::uint32_t a, std::uint32_t b) {
        const auto misses = [](const Vec3& height) { return maxComponent(height) < 0 || maxComponent(-height) < 0; };
        const Vec3 overB = heights(a, faceAt(b).plane);
        const Vec3 overA = heights(b, faceAt(a).plane);
        if (overA == Vec3(0.0) || overB == Vec3(0.0)) {
            result_.flushPairs.emplace_back(all_.faceOf[a], all_.faceOf[b]);
            budget_.spend(lineCost / 4);
            return;
        }
        if (misses(overA) || misses(overB) || areNeighbours(a, b)) {
            return;
        }
        const Vec3 direction = unitOr(glm::cross(faceAt(a).plane.normal, faceAt(b).plane.normal), Vec3(0.0));
        const Stretch onA = section(a, overB, direction);
        const Stretch onB = section(b, overA, direction);
        if (std::max(onA.start, onB.start) < std::min(onA.end, onB.end)) {
            const std::uint32_t from = all_.points.add(onA.start >= onB.start ? onA.first : onB.first);
            const std::uint32_t to = all_.points.add(onA.end <= onB.end ? onA.last : onB.last);
            lines_.add(from, to, all_.faceOf[a], 0);
            lines_.add(from, to, all_.faceOf[b], 0);
            budget_.spend(lineCost);
        }
    }

    /// Adds the points where seams cross, which is where three faces meet.
    void addCrossings() {
        std::vector<Ray> seams;
        lines_.forEachEdge([&](std::span<const EdgeUse> edge) {
            const Vec3& from = all_.points[edge[0].low];
            seams.push_back({from, all_.points[edge[0].high] - from, 0, 1});
        });
        const Bvh tree(seams.size(), [&](std::uint32_t i) {
            const Vec3 half = seams[i].direction / 2.0;
            return Box::around(seams[i].origin + half, magnitudes(half) + all_.tolerance);
        });
        for (std::uint32_t i = 0; i < seams.size() && !budget_.spent(); ++i) {
            walkRay(tree, seams[i], [&](Bvh::Items items) {
                for (const std::uint32_t other : items) {
                    if (other < i) {
                        addCrossing(seams[other], seams[i]);
                    }
                }
                budget_.spend(items.size());
            });
        }
    }

    void addCrossing(const Ray& a, const Ray& b) {
        const Vec3 normal = glm::cross(a.direction, b.direction);
        const double squared = glm::dot(normal, normal);
        const Vec3 gap = b.origin - a.origin;
        const double s = glm::dot(glm::cross(gap, b.direction), normal) / squared;
        const double t = glm::dot(glm::cross(gap, a.direction), normal) / squared;
        if (!(s > 0 && s < 1 && t > 0 && t < 1) || glm::distance(a.at(s), b.at(t)) > all_.tolerance) {
            return;
        }
        // An end that lies on the other seam will split it, and is where the two meet.
        const auto endsOn = [&](const Ray& seam, const Ray& other) {
            return distanceToSegment(other.origin, other.at(1), seam.origin) <= all_.tolerance ||
                   distanceToSegment(other.origin, other.at(1), seam.at(1)) <= all_.tolerance;
        };
        if (!endsOn(a, b) && !endsOn(b, a)) {
            all_.points.add(a.at(s));
            budget_.spend(lineCost);
        }
    }

    /// Splits the lines at the points on them. Edges inside a face cancel, and go.
    void splitLines() {
        PointsOnSegments finder(all_.points.points(), all_.tolerance);
        result_.lines.reserve(lines_.all().size());
        lines_.forEachEdge([&](std::span<const EdgeUse> edge) {
            std::span<const PointsOnSegments::Stop> stops;
            forEachOwner(edge, [&](std::uint32_t face, int weight, bool seam) {
                if ((weight == 0 && !seam) || budget_.spent()) {
                    return;
                }
                const std::size_t before = finder.steps();
                stops = stops.empty() ? finder.along(edge[0].low, edge[0].high) : stops;
                budget_.spend(finder.steps() - before + lineCost * (stops.size() - 2));
                result_.changed[face] = result_.changed[face] || seam || stops.size() > 2;
                for (std::size_t i = 1; i < stops.size(); ++i) {
                    result_.lines.add(stops[i - 1].second, stops[i].second, face, weight);
                }
            });
        });
    }

    Faces& all_;
    Box region_;
    Budget& budget_;
    EdgeUses lines_; ///< before they are split
    Seams result_;
};

} // namespace

Seams findSeams(Faces& all, const Box& region, Budget& budget) {
    return SeamFinder(all, region, budget).find();
}

} // namespace lariat::csg
