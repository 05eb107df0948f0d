#pragma once

#include "core/bvh/bvh.h"

#include <algorithm>
#include <span>
#include <utility>

namespace lariat {

/// Numbers points, giving one number to those within a tolerance of each other. The first of them stands for all.
class PointPool {
public:
    explicit PointPool(double tolerance, std::size_t expected = 0);

    std::uint32_t add(const Vec3& point);
    std::vector<std::uint32_t> addAll(std::span<const Vec3> points) {
        std::vector<std::uint32_t> numbers(points.size());
        std::ranges::transform(points, numbers.begin(), [this](const Vec3& point) { return add(point); });
        return numbers;
    }

    [[nodiscard]] const std::vector<Vec3>& points() const { return points_; }
    const Vec3& operator[](std::uint32_t number) const { return points_[number]; }

private:
    [[nodiscard]] Vec3 cellOf(const Vec3& point) const;
    [[nodiscard]] std::size_t firstSlot(const Vec3& cell) const;
    void enter(std::uint32_t number);

    double tolerance_;
    double cellsPerUnit_;
    std::vector<Vec3> points_;
    std::vector<std::uint32_t> slots_; ///< a hash table by cell, with linear probing
};

/// Finds the points that lie on a segment, as at a T-junction. The points must outlive it.
class PointsOnSegments {
public:
    /// How far along the segment a point lies, from 0 to 1, and its number.
    using Stop = std::pair<double, std::uint32_t>;

    PointsOnSegments(std::span<const Vec3> points, double tolerance);

    /// The points within the tolerance of the segment, in order, with `from` first and `to` last. Valid until the next
    /// call.
    std::span<const Stop> along(std::uint32_t from, std::uint32_t to);

    /// How many points have been looked at, for callers that bound their work.
    [[nodiscard]] std::size_t steps() const { return steps_; }

private:
    std::span<const Vec3> points_;
    double tolerance_;
    Bvh tree_;
    std::vector<Stop> stops_;
    std::size_t steps_ = 0;
};

} // namespace lariat
