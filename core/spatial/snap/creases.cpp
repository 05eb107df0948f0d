#include "core/spatial/snap/creases.h"

#include "core/bvh/walk_region.h"

#include <numbers>

namespace lariat {
namespace {

/// One primitive's side, from a point on it to one of its ends.
struct Spoke {
    Vec3 end;
    Vec3 wing; ///< at a right angle from the side to the triangle's third corner; zero for a line
};

/// The angle between the triangles of `spokes`, which lie along one edge.
double foldOf(std::span<const Spoke> spokes, double rounding) {
    const Vec3 first = spokes.front().wing;
    bool continued = false;
    double fold = 0;
    for (const Spoke& spoke : spokes) {
        if (spoke.wing == Vec3(0.0)) {
            return std::numbers::pi;
        }
        const double angle = std::atan2(glm::length(glm::cross(first, spoke.wing)), -glm::dot(first, spoke.wing));
        const double noise = rounding / std::min(glm::length(first), glm::length(spoke.wing));
        if (angle < std::numbers::pi - gentleFold - noise) { // otherwise it is the same face, or the back of that
            continued = true;
            fold = std::max(fold, angle - noise);
        }
    }
    return continued ? fold : std::numbers::pi;
}

void addSpokes(std::span<const Vec3> corners, const Vec3& point, double rounding, std::vector<Spoke>& spokes) {
    const bool isTriangle = corners.size() == 3;
    for (std::size_t side = 0; side < (isTriangle ? 3 : corners.size() - 1); ++side) {
        const Vec3& a = corners[side];
        const Vec3& b = corners[(side + 1) % corners.size()];
        const Vec3 along = unitOr(b - a, Vec3(0.0));
        const Vec3 toThird = isTriangle ? corners[(side + 2) % 3] - a : Vec3(0.0);
        const Vec3 wing = toThird - along * glm::dot(toThird, along);
        if (distanceToSegment(a, b, point) > rounding || (isTriangle && glm::length(wing) <= rounding / 2)) {
            continue;
        }
        for (const Vec3& end : {a, b}) {
            if (glm::distance(end, point) > 2 * rounding) {
                spokes.push_back({end, wing});
            }
        }
    }
}

} // namespace

CreaseFinder::CreaseFinder(const Scene& scene, NodeId object, std::size_t& allowance)
    : geometry_(scene.geometry(object)), world_(scene.world(object)), rounding_(3 * geometry_.rounding()),
      allowance_(allowance) {}

Vec3 CreaseFinder::normal(std::uint32_t item) const {
    return geometry_.kindOf(item) == Primitive::Triangles
               ? unitOr(world_.normalMatrix() * geometry_.data().faceNormal(item), Vec3(0.0))
               : Vec3(0.0);
}

std::vector<std::uint32_t> CreaseFinder::at(const Vec3& point) const {
    std::vector<std::uint32_t> found;
    const bool gaveUp =
        walkRegion(geometry_.tree(), planesOf(Box::around(point, Vec3(rounding_))), [&](Bvh::Items items, Tests) {
            allowance_ -= std::min(allowance_, items.size());
            if (allowance_ == 0) {
                return true;
            }
            std::ranges::copy_if(items, std::back_inserter(found), [&](std::uint32_t item) {
                return geometry_.data().asTriangle(item).squaredDistance(point) <= rounding_ * rounding_;
            });
            return false;
        });
    return gaveUp ? std::vector<std::uint32_t>() : found;
}

std::vector<Crease> CreaseFinder::creasesFrom(const Vec3& point, double leastFold) const {
    std::vector<Spoke> spokes;
    for (const std::uint32_t item : at(point)) {
        addSpokes(geometry_.primitive(item).corners(), point, rounding_, spokes);
    }
    // The shortest spoke that is left stands for all that pass through its end.
    std::vector<Crease> creases;
    for (auto first = spokes.begin(); first != spokes.end() && allowance_ > 0;) {
        allowance_ -= std::min<std::size_t>(allowance_, (spokes.end() - first) / 4);
        std::iter_swap(first, std::ranges::min_element(first, spokes.end(), {}, [&](const Spoke& spoke) {
                           return glm::dot(spoke.end - point, spoke.end - point);
                       }));
        const auto last = std::partition(first + 1, spokes.end(), [&](const Spoke& spoke) {
            return distanceToSegment(point, spoke.end, first->end) <= 2 * rounding_;
        });
        if (const double fold = foldOf({first, last}, rounding_); fold >= leastFold) {
            creases.push_back({first->end, fold});
        }
        first = last;
    }
    return creases;
}

bool CreaseFinder::runStraight(const Vec3& point, std::span<const Crease> creases) const {
    return creases.size() == 2 && distanceToSegment(creases[0].end, creases[1].end, point) <= 2 * rounding_;
}

Vec3 CreaseFinder::endOfRun(const Vec3& from, Vec3 to, double leastFold) const {
    for (;;) {
        const std::vector<Crease> creases = creasesFrom(to, leastFold);
        const auto onward = std::ranges::find_if(creases, [&](const Crease& crease) {
            return glm::dot(crease.end - to, to - from) > 0 && distanceToSegment(from, crease.end, to) <= 2 * rounding_;
        });
        if (creases.size() != 2 || onward == creases.end()) {
            return to;
        }
        to = onward->end;
    }
}

} // namespace lariat
