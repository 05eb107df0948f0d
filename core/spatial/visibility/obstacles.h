#pragma once

#include "core/spatial/rays/ray_caster.h"

#include <cstdint>
#include <numbers>

namespace lariat {

/// Random numbers (SplitMix64) that cost nothing to seed. Each piece of work has a generator of its own, so that a
/// result does not depend on the number of threads.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) { state_ = next(); }

    /// From 0 up to, and without, 1.
    double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }
    std::size_t below(std::size_t limit) { return next() % limit; }

    Vec3 pointIn(const Box& box) { return box.min + box.size() * Vec3{fraction(), fraction(), fraction()}; }

    /// Uniform over its area (Turk, Graphics Gems, 1990).
    Vec3 pointOn(const Triangle& triangle) {
        const double along = std::sqrt(fraction());
        return triangle[0] + (triangle.edge(0) + triangle.edge(1) * fraction()) * along;
    }

    /// A unit vector.
    Vec3 direction() {
        const double y = 2 * fraction() - 1;
        const double angle = 2 * std::numbers::pi * fraction();
        const double radius = std::sqrt(1 - y * y);
        return {radius * std::cos(angle), y, radius * std::sin(angle)};
    }

    /// A cosine-weighted unit vector on the side of the unit `normal`.
    /// With a zero normal, all are as likely.
    Vec3 directionAbove(const Vec3& normal) { return unitOr(normal + direction(), normal); }

private:
    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
        bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
        return bits ^ bits >> 31;
    }

    std::uint64_t state_;
};

/// The way from a point to whoever looks at it.
struct Sightline {
    Vec3 target;
    Vec3 toViewer;              ///< of length one
    double distance = infinity; ///< to the viewer
};

/// What may stand in the way of a look: the opaque triangles of some objects. A material that is glass
/// or has cut-outs hides nothing, and neither does a surface that lies on the target, within rounding.
/// Each thread needs its own.
class Obstacles {
public:
    /// Whether the back of a one-sided triangle hides anything. Lariat draws it, but other programs leave it out.
    enum class Backs { Hide, HideNothing };

    /// `index` and `objects` must outlive it.
    Obstacles(const SceneIndex& index, const NodeSet& objects, Backs backs)
        : index_(index), objects_(objects), backs_(backs) {}

    /// Whether the target is hidden from the viewer.
    [[nodiscard]] bool block(const Sightline& line);

    /// The triangles that the viewer sees along the line, before the target or behind it. Their `t` counts from the
    /// target, away from the viewer. The list lasts until the next call.
    [[nodiscard]] std::span<const RayHit> seenAlong(const Sightline& line);

private:
    [[nodiscard]] bool isOpaque(NodeId object, std::uint32_t item, const Vec3& toViewer) const;
    [[nodiscard]] double roundingOf(NodeId object) const;
    [[nodiscard]] bool blocks(NodeId object, const std::optional<Affine>& inverse, const Sightline& line) const;

    const SceneIndex& index_;
    const NodeSet& objects_;
    Backs backs_;
    NodeId lastInTheWay_ = none; ///< is tried first, since neighbouring looks mostly end on one object
    std::optional<Affine> lastInverse_;
    std::vector<RayHit> hits_;
};

} // namespace lariat
