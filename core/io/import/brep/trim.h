#pragma once

#include "core/mesh/point_pool.h"
#include "core/mesh/shells.h"

#include <array>
#include <functional>
#include <optional>
#include <vector>

namespace lariat {

/// A curved surface, with lines of its two parameters so close together that the cells between them pass for flat.
/// A *place* on it is counted in cells, from (0, 0) to `cells()`.
class SurfaceGrid {
public:
    using Function = std::function<Vec3(double u, double v)>;
    /// For each parameter at least two values, in order.
    using Lines = std::array<std::vector<double>, 2>;

    /// Sides that come within `tolerance` of each other are joined, and one that is no longer is a pole.
    SurfaceGrid(Function function, Lines lines, double tolerance);

    [[nodiscard]] glm::ivec2 cells() const { return cells_; }
    [[nodiscard]] double tolerance() const { return tolerance_; }
    /// Whether the surface joins itself along this axis, as a cylinder does along its angle.
    [[nodiscard]] bool wraps(int axis) const { return wraps_[axis]; }
    /// The one point to which the surface shrinks at the low (0) or high (1) end of an axis, if it does.
    [[nodiscard]] const std::optional<Vec3>& pole(int axis, int end) const { return poles_[axis][end]; }

    [[nodiscard]] Vec3 at(const Vec2& place) const;
    /// The same place, or the nearest, from (0, 0) to `cells()`.
    [[nodiscard]] Vec2 inDomain(Vec2 place) const;
    /// The place nearest to `point` of those that lie downhill from `start`.
    [[nodiscard]] Vec2 descend(const Vec3& point, Vec2 start) const;
    /// The place nearest to `point`. It looks at every cell.
    [[nodiscard]] Vec2 search(const Vec3& point) const;

private:
    Function function_;
    Lines lines_;
    double tolerance_;
    glm::ivec2 cells_;
    std::array<bool, 2> wraps_{};
    std::array<std::array<std::optional<Vec3>, 2>, 2> poles_;
    mutable std::vector<Vec3> nodes_; ///< row by row; made by the first search
};

/// Lines for a surface that is smooth between `breaks`, such that no cell strays by more than `deflection`, or turns by
/// more than about 15 degrees. There are at most about 500 for each parameter.
[[nodiscard]] SurfaceGrid::Lines fittingLines(const SurfaceGrid::Function& function, const SurfaceGrid::Lines& breaks,
                                              double deflection);

/// Numbers in a `PointPool`. The last leads back to the first.
using PointLoop = std::vector<std::uint32_t>;

/// Triangles for the part of `surface` that `loops` bound, which face as its normal, du × dv, does.
///
/// Their rim is exactly the loops, so that neighbouring faces meet; points inside are added to `points`. Loops may go
/// round the surface, through its poles, and both ways along a seam. Only if the surface has no rim, as a sphere has
/// none, does a direction count: the part is then on the left of the first. There is no result if the loops lie further
/// than `slack` from the surface, or do not bound a part of it. `spend` is told of work, in points, and may throw.
[[nodiscard]] std::optional<std::vector<Corners>> trimSurface(const SurfaceGrid& surface,
                                                              std::span<const PointLoop> loops, double slack,
                                                              PointPool& points,
                                                              const std::function<void(std::size_t)>& spend);

} // namespace lariat
