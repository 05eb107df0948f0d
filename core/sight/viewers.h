#pragma once

#include "core/sight/facet.h"
#include "core/sight/obstacles.h"

namespace lariat {

/// Where a scene is looked at from: from all round, far outside it, or from some points, in every direction.
class Viewers {
public:
    /// Without viewpoints they are outside. The list must outlive this.
    explicit Viewers(std::span<const Vec3> viewpoints) : points_(viewpoints) {}

    /// A look at some point of `facet`. From outside, `fromBehind` is the chance that it is at the back.
    [[nodiscard]] Sightline at(const Facet& facet, double fromBehind, Dice& dice) const {
        const Vec3 target = facet.anyPoint(dice);
        return outside()
                   ? Sightline{target, dice.directionAbove(dice.fraction() < fromBehind ? -facet.normal : facet.normal)}
                   : through(target, dice);
    }

    /// Any look through `target`.
    [[nodiscard]] Sightline through(const Vec3& target, Dice& dice) const {
        return outside() ? Sightline{target, dice.direction()} : between(target, points_[dice.below(points_.size())]);
    }

    /// Any look at all, at a scene within `bounds`.
    [[nodiscard]] Sightline anywhere(const Box& bounds, Dice& dice) const {
        if (outside()) {
            return through(dice.pointIn(bounds), dice);
        }
        const Vec3& eye = points_[dice.below(points_.size())];
        return {eye, dice.direction(), 0};
    }

    /// All of the outside counts as one.
    [[nodiscard]] std::size_t count() const { return std::max<std::size_t>(points_.size(), 1); }

private:
    [[nodiscard]] bool outside() const { return points_.empty(); }

    static Sightline between(const Vec3& target, const Vec3& eye) {
        return {target, unitOr(eye - target, {0, 1, 0}), glm::distance(eye, target)};
    }

    std::span<const Vec3> points_;
};

} // namespace lariat
