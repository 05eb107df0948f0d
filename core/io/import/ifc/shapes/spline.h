#pragma once

#include "core/io/import/ifc/shapes/context.h"

#include <span>

namespace lariat::ifc {

/// One parameter of a B-spline curve or surface.
class Knots {
public:
    static constexpr std::size_t highestDegree = 25;

    /// From a B-spline's attributes, for `count` control points. Without `knots` it is a chain of Bézier curves.
    /// Throws if they do not fit together.
    Knots(const Value& degree, const Value& multiplicities, const Value& knots, std::size_t count);

    [[nodiscard]] std::size_t degree() const { return degree_; }
    /// The distinct knots, from the start of the domain to its end.
    [[nodiscard]] std::vector<double> breaks() const;
    /// The first of the `degree() + 1` control points that count at `parameter`.
    [[nodiscard]] std::size_t firstControl(double parameter) const;
    /// The weighted mean of `controls`, which are (w·x, w·y, w·z, w), at `parameter`, which is held to the domain.
    [[nodiscard]] glm::dvec4 blend(std::span<const glm::dvec4> controls, double parameter) const;

private:
    std::size_t degree_;
    std::size_t count_;
    std::vector<double> knots_; ///< each as often as its multiplicity
};

/// A list of IfcCartesianPoint with its weights, which may be unset, in the form that `Knots::blend` takes.
[[nodiscard]] std::vector<glm::dvec4> weightedPoints(const Value& points, const Value& weights);

} // namespace lariat::ifc
