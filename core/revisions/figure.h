#pragma once

#include "core/mesh/geometry.h"

namespace lariat {

/// How the corners of a geometry's primitives are spread. Neither their order nor the sharing of vertices matters.
struct CornerMoments {
    CornerMoments() = default;
    explicit CornerMoments(const Geometry& geometry);

    Vec3 mean{0.0};
    Mat3 covariance{0.0};
};

/// A geometry where it stands, in a few numbers that cost the same however large it is. Moving each vertex by at most
/// some distance changes none of the lengths by more.
struct Figure {
    /// Without a `chosen` tolerance it has one that suits its size and the rounding of its coordinates.
    Figure(const Geometry& source, const CornerMoments& moments, const Affine& toWorld, std::optional<double> chosen);

    /// Whether the two may be one shape, wherever they stand.
    [[nodiscard]] bool resembles(const Figure& other) const;
    /// Whether they may also stand in the same place, turned the same way.
    [[nodiscard]] bool mayCoincideWith(const Figure& other) const;
    [[nodiscard]] double toleranceWith(const Figure& other) const { return std::max(tolerance, other.tolerance); }

    const Geometry* geometry;
    Vec3 centre;
    Vec3 reach{0.0}; ///< the corners' root-mean-square distance from the centre, along three skew directions
    double spread;   ///< and in all
    double tolerance;
};

} // namespace lariat
