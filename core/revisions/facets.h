#pragma once

#include "core/mesh/geometry.h"

namespace lariat {

/// The primitives of a geometry under a transform, to hold against those of another.
class Facets {
public:
    Facets(const Geometry& geometry, const Affine& transform);

    [[nodiscard]] const Box& bounds() const { return bounds_; }

    /// Whether each has a twin in `other`, in any order and whichever way it faces.
    [[nodiscard]] bool areThoseOf(const Facets& other, double tolerance) const;
    /// Whether the two are one surface, however each is cut into triangles. This is much slower where it holds.
    [[nodiscard]] bool areSurfaceOf(const Facets& other, double tolerance) const;

private:
    using Facet = std::array<std::uint32_t, 3>; ///< a line or a point repeats its last corner

    struct Mass {
        double area = 0;
        Vec3 centre{0.0};
    };

    [[nodiscard]] std::array<Vec3, 3> corners(std::size_t facet) const;
    [[nodiscard]] std::vector<std::pair<double, std::uint32_t>> sortedFrom(std::size_t first) const;
    [[nodiscard]] Mass mass() const;
    [[nodiscard]] bool lieOn(const Facets& other, double tolerance) const;

    std::vector<Vec3> points_;
    std::vector<Facet> facets_;
    Box bounds_;
};

} // namespace lariat
