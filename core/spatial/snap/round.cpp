#include "core/spatial/snap/round.h"

#include "core/mesh/triangulate.h"

#include <algorithm>
#include <array>

namespace lariat {
namespace {

/// The `Count` factors whose sum of terms comes nearest to some values.
template <std::size_t Count>
class LeastSquares {
public:
    using Terms = std::array<double, Count>;

    void add(const Terms& terms, double value) {
        for (std::size_t row = 0; row < Count; ++row) {
            for (std::size_t column = 0; column < Count; ++column) {
                matrix_[row][column] += terms[row] * terms[column];
            }
            values_[row] += terms[row] * value;
        }
    }

    /// It uses up the sums. The matrix is positive definite, so elimination needs no pivoting.
    [[nodiscard]] std::optional<Terms> solve() {
        const std::array<Terms, Count> before = matrix_;
        for (std::size_t pivot = 0; pivot < Count; ++pivot) {
            if (!(matrix_[pivot][pivot] > 1e-12 * before[pivot][pivot])) {
                return std::nullopt;
            }
            for (std::size_t row = 0; row < Count; ++row) {
                const double factor = row == pivot ? 0 : matrix_[row][pivot] / matrix_[pivot][pivot];
                for (std::size_t column = 0; column < Count; ++column) {
                    matrix_[row][column] -= factor * matrix_[pivot][column];
                }
                values_[row] -= factor * values_[pivot];
            }
        }
        for (std::size_t row = 0; row < Count; ++row) {
            values_[row] /= matrix_[row][row];
        }
        return values_;
    }

private:
    std::array<Terms, Count> matrix_{};
    Terms values_{};
};

/// Unit columns, of which `axis` is the third.
Mat3 frameAbout(const Vec3& axis) {
    const Vec3 across = perpendicularTo(axis);
    return {across, glm::cross(axis, across), axis};
}

// Seen along its axis, a circle is x² + y² = 2ax + 2by + c, which is linear in a, b and c (Kåsa, 1976).
std::optional<Round> fitAbout(std::span<const Vec3> points, const Vec3& axis) {
    const Vec3 origin = centroidOf(points);
    const Mat3 frame = frameAbout(axis);
    LeastSquares<3> sums;
    for (const Vec3& point : points) {
        const Vec3 p = (point - origin) * frame;
        sums.add({1, 2 * p.x, 2 * p.y}, p.x * p.x + p.y * p.y);
    }
    const auto solution = sums.solve();
    if (!solution) {
        return std::nullopt;
    }
    const auto [c, a, b] = *solution;
    return Round{origin + frame * Vec3(a, b, 0), axis, std::sqrt(c + a * a + b * b)};
}

} // namespace

std::optional<Round> fitCircle(std::span<const Vec3> points) {
    const Vec3 area = loopNormal(points);
    return glm::length(area) > 0 ? fitAbout(points, glm::normalize(area)) : std::nullopt;
}

// Each step lets the centre drift along the axis, which to first order adds two linear terms, and tilts the axis to
// suit.
std::optional<Round> fitCylinder(std::span<const Vec3> points, const Vec3& axis) {
    constexpr int mostSteps = 12;
    std::optional<Round> round = glm::length(axis) > 0 ? fitAbout(points, glm::normalize(axis)) : std::nullopt;
    for (int step = 0; step < mostSteps && round; ++step) {
        const Mat3 frame = frameAbout(round->axis);
        LeastSquares<5> sums;
        for (const Vec3& point : points) {
            const Vec3 p = (point - round->centre) * frame;
            sums.add({1, 2 * p.x, 2 * p.y, 2 * p.x * p.z, 2 * p.y * p.z}, p.x * p.x + p.y * p.y);
        }
        const auto solution = sums.solve();
        if (!solution || std::hypot((*solution)[3], (*solution)[4]) < 1e-9) {
            break;
        }
        round = fitAbout(points, glm::normalize(frame * Vec3((*solution)[3], (*solution)[4], 1)));
    }
    return round;
}

} // namespace lariat
