#pragma once

#include "core/math/plane.h"

namespace lariat {

/// A box, turned to any angle, outside which the scene is cut away.
struct Section {
    Box box;   ///< in the world, before it is turned
    Vec3 turn; ///< degrees about x, then y, then z, through the box's centre

    // NOLINTNEXTLINE(google-explicit-constructor): a box is a section that is not turned
    Section(const Box& unturned = {}, const Vec3& degrees = Vec3(0.0)) : box(unturned), turn(degrees) {}

    [[nodiscard]] bool turned() const { return turn != Vec3(0.0); }
    /// Takes `box` to where the section stands.
    [[nodiscard]] Affine place() const;
    /// The half-spaces whose intersection it is, in the order of `planesOf`. Their normals have length one.
    [[nodiscard]] std::array<Plane, 6> sides() const;
    /// Zero for a point in it.
    [[nodiscard]] double distanceTo(const Vec3& point) const;
    [[nodiscard]] bool holds(const Sphere& sphere) const;
    [[nodiscard]] Box bounds() const { return turned() ? transformed(box, place()) : box; }
    /// Turned alike, with its sides where `place()` takes those of `other`.
    [[nodiscard]] Section withBox(const Box& other) const;
    [[nodiscard]] bool inRange() const { return box.inRange() && lariat::inRange(turn); }
    bool operator==(const Section&) const = default;
};

} // namespace lariat
