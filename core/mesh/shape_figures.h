#pragma once

#include "core/mesh/congruence.h"

namespace lariat {

/// Numbers that no turn, move or reordering of a shape changes. Unlike its spread and its radius, they also tell apart
/// shapes that differ only in a slight relief, such as tiles of terrain.
class ShapeFigures {
public:
    static constexpr std::size_t count = 19;
    using Values = std::array<double, count>;

    ShapeFigures(const Shape& shape, Likeness likeness);

    [[nodiscard]] const Values& values() const { return values_; }
    [[nodiscard]] double tolerance() const { return tolerance_; }
    /// How far each may be off in a copy whose vertices lie within `tolerance` of their places.
    [[nodiscard]] Values slack(double tolerance) const;

private:
    enum Figure : std::size_t { Paint, Spread, Radius, Core, Length, Width, Thickness, FirstRelief };

    Values values_{};
    double tolerance_; ///< the shape's own
};

/// Finds, among those of some shapes that have been entered, the ones whose figures allow them to be copies of another.
/// It is a k-d tree over the figures.
class ShapeFinder {
public:
    /// It numbers the shapes as `figures` does. None is entered at first.
    explicit ShapeFinder(std::vector<ShapeFigures> figures);

    [[nodiscard]] const ShapeFigures& figures(std::size_t shape) const { return figures_[shape]; }
    void enter(std::size_t shape);
    /// In rising order.
    [[nodiscard]] std::vector<std::size_t> near(const ShapeFigures& figures, double tolerance) const;

private:
    /// The middle of a stretch of `nodes_`, which it divides by one figure.
    struct Node {
        std::size_t shape = 0;
        std::size_t figure = 0;
        bool entered = false;
        bool anyEntered = false; ///< in the whole stretch
    };

    void divide(std::span<Node> stretch);
    void search(std::span<const Node> stretch, const ShapeFigures::Values& values, const ShapeFigures::Values& slack,
                std::vector<std::size_t>& found) const;

    std::vector<ShapeFigures> figures_;
    std::vector<Node> nodes_;
    std::vector<std::size_t> places_; ///< in `nodes_`, by shape
};

} // namespace lariat
