#pragma once

#include "core/select/thin_layer.h"

namespace lariat {

/// The pixels whose rays may meet a triangle: those with their centre in its picture, or within a hair of it.
/// It works in homogeneous coordinates, so a triangle that reaches behind the eye needs no clipping.
class Footprint {
public:
    /// Pixels count from `origin`, which should be near them to keep the numbers small.
    Footprint(const Projection& projection, const std::array<Vec3, 3>& corners, const glm::ivec2& origin) {
        std::array<Vec3, 3> points;
        for (int i = 0; i < 3; ++i) {
            const double w = projection.w(corners[i]);
            const Vec2 scaled(projection.x(corners[i]), projection.y(corners[i]));
            points[i] = Vec3(scaled - (Vec2(origin) + 0.5) * w, w);
        }
        const double winding = glm::dot(points[0], glm::cross(points[1], points[2])) < 0 ? -1 : 1;
        for (int i = 0; i < 3; ++i) {
            sides_[i] = glm::cross(points[i], points[(i + 1) % 3]) * winding;
            sides_[i].z += hair * (std::abs(sides_[i].x) + std::abs(sides_[i].y));
        }
    }

    /// Whether all of `window` lies beyond one of the sides.
    [[nodiscard]] bool misses(const PixelWindow& window) const {
        return std::ranges::any_of(sides_, [&](const Vec3& side) {
            return std::max(side.x * window.begin.x, side.x * (window.end.x - 1)) +
                       std::max(side.y * window.begin.y, side.y * (window.end.y - 1)) + side.z <
                   0;
        });
    }

    /// The columns of `window` that it takes in row `y`: the first, and one past the last.
    [[nodiscard]] std::pair<int, int> columns(int y, const PixelWindow& window) const {
        double first = window.begin.x;
        double last = window.end.x - 1;
        for (const Vec3& side : sides_) {
            const double atZero = side.y * y + side.z;
            if (side.x > 0) {
                first = std::max(first, -atZero / side.x);
            } else if (side.x < 0) {
                last = std::min(last, -atZero / side.x);
            } else if (atZero < 0) {
                return {};
            }
        }
        return first <= last ? std::pair(static_cast<int>(std::ceil(first)), static_cast<int>(last) + 1)
                             : std::pair(0, 0);
    }

private:
    static constexpr double hair = 0.01; ///< in pixels

    std::array<Vec3, 3> sides_; ///< pixel (x, y) is on the inner side where the product with (x, y, 1) is not negative
};

} // namespace lariat
