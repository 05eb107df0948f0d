#pragma once

#include "core/scene/scene.h"

namespace lariat {

/// Faces that meet at this angle or more, in radians, make a sharp edge. Below it they may stand for a curved surface.
inline constexpr double sharpFold = glm::radians(35.0);
/// Faces that meet at less than this are one flat face.
inline constexpr double gentleFold = glm::radians(0.5);

/// An edge that leaves a point, and does not merely divide a flat face.
struct Crease {
    Vec3 end;
    double fold; ///< in radians; half a turn for an open border or a line
};

/// Finds what meets what among an object's primitives. It asks the mesh's tree by position, so it needs no table of
/// neighbours, and takes split vertices and T-junctions as they come. Points are in the mesh's space.
class CreaseFinder {
public:
    /// Each primitive that is looked at comes off `allowance`. With none left, nothing more is found.
    CreaseFinder(const Scene& scene, NodeId object, std::size_t& allowance);

    [[nodiscard]] const Geometry& geometry() const { return geometry_; }
    [[nodiscard]] const Affine& world() const { return world_; }
    /// How far apart floats may have put what was one point.
    [[nodiscard]] double rounding() const { return rounding_; }
    /// In the world, and of length one. Zero for a line, a point, or a triangle without area.
    [[nodiscard]] Vec3 normal(std::uint32_t item) const;

    /// The primitives that touch `point`.
    [[nodiscard]] std::vector<std::uint32_t> at(const Vec3& point) const;
    /// Those of at least `leastFold`. From the middle of an edge there are two, one each way.
    [[nodiscard]] std::vector<Crease> creasesFrom(const Vec3& point, double leastFold) const;
    /// Whether `creases`, which leave `point`, are one straight edge that passes through it.
    [[nodiscard]] bool runStraight(const Vec3& point, std::span<const Crease> creases) const;
    /// Where the straight edge ends that comes from `from` and has got as far as `to`.
    [[nodiscard]] Vec3 endOfRun(const Vec3& from, Vec3 to, double leastFold) const;

private:
    const Geometry& geometry_;
    const Affine& world_;
    double rounding_;
    std::size_t& allowance_;
};

// Both give the circle that the mesh's corners lie on, in the world, however coarse its facets are. A fifth of a turn
// or so is enough. What a transform has made oval is not round.

} // namespace lariat
