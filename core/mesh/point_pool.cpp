#include "core/mesh/point_pool.h"

#include "core/bvh/walk_ray.h"

namespace lariat {
namespace {

constexpr std::uint32_t freeSlot = ~0U;

/// `std::trunc` without the call that it costs on older processors.
double wholePart(double value) {
    return std::abs(value) < 0x1p52 ? static_cast<double>(static_cast<std::int64_t>(value)) : value;
}

} // namespace

// Cells are so much wider than the tolerance that most searches look in only one. Their width is no round multiple of
// it, or points with round coordinates would lie on their sides.
PointPool::PointPool(double tolerance, std::size_t expected)
    : tolerance_(tolerance), cellsPerUnit_(1 / std::max(37.7 * tolerance, 1e-100)),
      slots_(std::bit_ceil(2 * expected + 16), freeSlot) {
    points_.reserve(expected);
}

Vec3 PointPool::cellOf(const Vec3& point) const {
    const Vec3 scaled = point * cellsPerUnit_;
    return {wholePart(scaled.x), wholePart(scaled.y), wholePart(scaled.z)};
}

std::size_t PointPool::firstSlot(const Vec3& cell) const {
    std::uint64_t hash = 0;
    for (int axis = 0; axis < 3; ++axis) {
        hash = (hash ^ std::bit_cast<std::uint64_t>(cell[axis])) * 0x9E37'79B9'7F4A'7C15ULL;
        hash ^= hash >> 32;
    }
    return hash * 0x9E37'79B9'7F4A'7C15ULL >> (64 - std::countr_zero(slots_.size()));
}

void PointPool::enter(std::uint32_t number) {
    std::size_t slot = firstSlot(cellOf(points_[number]));
    while (slots_[slot] != freeSlot) {
        slot = (slot + 1) & (slots_.size() - 1);
    }
    slots_[slot] = number;
}

std::uint32_t PointPool::add(const Vec3& point) {
    const Box cells{cellOf(point - tolerance_), cellOf(point + tolerance_)};
    int straddled = 0;
    for (int axis = 0; axis < 3; ++axis) {
        straddled |= cells.min[axis] != cells.max[axis] ? 1 << axis : 0;
    }
    std::uint32_t found = freeSlot;
    for (int corner = 0; corner <= straddled; ++corner) {
        if ((corner & ~straddled) != 0) {
            continue;
        }
        for (std::size_t slot = firstSlot(cells.corner(corner)); slots_[slot] != freeSlot;
             slot = (slot + 1) & (slots_.size() - 1)) {
            const Vec3 gap = points_[slots_[slot]] - point;
            found = glm::dot(gap, gap) <= tolerance_ * tolerance_ ? std::min(found, slots_[slot]) : found;
        }
    }
    if (found != freeSlot) {
        return found;
    }
    const auto number = static_cast<std::uint32_t>(points_.size());
    points_.push_back(point);
    if (2 * points_.size() > slots_.size()) {
        slots_.assign(2 * slots_.size(), freeSlot);
        for (std::uint32_t earlier = 0; earlier < number; ++earlier) {
            enter(earlier);
        }
    }
    enter(number);
    return number;
}

PointsOnSegments::PointsOnSegments(std::span<const Vec3> points, double tolerance)
    : points_(points), tolerance_(tolerance),
      tree_(points.size(), [&](std::uint32_t point) { return Box::around(points[point], Vec3(tolerance)); }) {}

std::span<const PointsOnSegments::Stop> PointsOnSegments::along(std::uint32_t from, std::uint32_t to) {
    const Ray ray{points_[from], points_[to] - points_[from], 0, 1};
    const double scale = 1 / glm::dot(ray.direction, ray.direction);
    stops_.assign(1, {0, from});
    walkRay(tree_, ray, [&](Bvh::Items items) {
        steps_ += items.size();
        for (const std::uint32_t point : items) {
            const double t = glm::dot(points_[point] - ray.origin, ray.direction) * scale;
            const Vec3 gap = points_[point] - ray.at(t);
            if (t > 0 && t < 1 && point != to && glm::dot(gap, gap) <= tolerance_ * tolerance_) {
                stops_.emplace_back(t, point);
            }
        }
    });
    std::ranges::sort(stops_);
    stops_.emplace_back(1, to);
    return stops_;
}

} // namespace lariat
