#pragma once

#include "core/select/region.h"

#include <cstdint>
#include <span>

namespace lariat {

/// A region cut to the screen and made ready for many questions.
///
/// A coarse grid of inside, outside and edge cells answers most in constant time. The rest look only at the edges in
/// the rows concerned.
class Outline {
public:
    struct Edge {
        Vec2 from;
        Vec2 to;
    };
    /// The pixels of one row from `begin` up to `end`.
    struct Span {
        int begin;
        int end;
    };

    Outline(const Region& region, const Rect& screen);

    [[nodiscard]] bool empty() const { return edges_.empty(); }
    [[nodiscard]] const Rect& bounds() const { return bounds_; }
    /// Whether the region is all of its bounds.
    [[nodiscard]] bool isRectangle() const { return isRectangle_; }
    /// Each has the region on one side only.
    [[nodiscard]] std::span<const Edge> edges() const { return edges_; }

    [[nodiscard]] bool contains(const Vec2& point) const;
    /// Quick, and may say `Crossing` of a rectangle that is only near the edge.
    [[nodiscard]] Overlap estimate(const Rect& rect) const;
    /// Exact, for a convex polygon, a line or a point.
    [[nodiscard]] Overlap classify(std::span<const Vec2> convex) const;
    /// The pixels of `row` whose centres are in the region.
    [[nodiscard]] std::vector<Span> spans(int row) const;

private:
    /// How many cells above and left of a grid point are not wholly inside, and not wholly outside.
    struct Tally {
        std::int16_t notInside = 0;
        std::int16_t notOutside = 0;
    };

    void sortIntoRows();
    void dropSeams();
    void tallyCells();
    [[nodiscard]] glm::ivec2 cellOf(const Vec2& point) const {
        return glm::clamp((point - bounds_.min) * cellsPerPixel_, 0.0, cells_ - 1.0);
    }
    [[nodiscard]] std::vector<double> crossings(double y) const;

    std::vector<Edge> edges_;
    Rect bounds_;
    bool isRectangle_;
    int cells_ = 1; ///< along each side
    Vec2 cellsPerPixel_{0.0};
    std::vector<std::vector<Edge>> rows_;
    std::vector<Tally> tallies_;
};

} // namespace lariat
