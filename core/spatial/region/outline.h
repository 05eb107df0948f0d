#pragma once

#include "core/spatial/region/region.h"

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

        bool operator==(const Edge&) const = default;
    };
    /// The pixels of one row from `begin` up to `end`.
    struct Span {
        int begin;
        int end;
    };

    /// The points p of the screen where `dot(normal, p) >= offset`.
    struct HalfPlane {
        Vec2 normal{0.0};
        double offset = 0;
    };
    /// What a close look at a rectangle shows.
    struct CloseUp {
        Overlap overlap;
        std::optional<HalfPlane> fence{}; ///< holds all of the rectangle that is on the side asked about
        bool exact = false;               ///< and nothing else of it
    };

    Outline(const Region& region, const Rect& screen);

    [[nodiscard]] bool empty() const { return edges_.empty(); }
    [[nodiscard]] const Rect& bounds() const { return bounds_; }
    /// Whether the region is all of its bounds.
    [[nodiscard]] bool isRectangle() const { return isRectangle_; }
    /// Each has the region on its right, as seen on the screen, and not on its left.
    [[nodiscard]] std::span<const Edge> edges() const { return edges_; }

    [[nodiscard]] bool contains(const Vec2& point) const;
    /// Quick, and may say `Crossing` of a rectangle that is only near the edge.
    [[nodiscard]] Overlap estimate(const Rect& rect) const;
    /// Slower and finer. Over a short stretch an outline is nearly straight, so one line fences off most of what is
    /// not on `side`, which is `Inside` or `Outside`.
    [[nodiscard]] CloseUp closeUp(const Rect& rect, Overlap side) const;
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

    /// Edges, listed under each row of cells that they reach.
    struct Rows {
        std::vector<std::uint32_t> starts;
        std::vector<Edge> edges;

        /// Those of the rows from `first` to `last`.
        [[nodiscard]] std::span<const Edge> in(int first, int last) const {
            return std::span(edges).subspan(starts[first], starts[last + 1] - starts[first]);
        }
    };

    [[nodiscard]] Rows sortedIntoRows(std::span<const Edge> edges) const;
    [[nodiscard]] std::span<const Edge> reaching(const Rows& rows, double top, double bottom) const {
        return rows.in(cellOf({0, top}).y, cellOf({0, bottom}).y);
    }
    void keepOuterStretches(std::span<const Edge> drawn);
    bool findCuts(const Edge& edge, const Edge& previous, std::vector<double>& cuts) const;
    void tallyCells();
    [[nodiscard]] glm::ivec2 cellOf(const Vec2& point) const {
        return glm::clamp((point - bounds_.min) * cellsPerPixel_, 0.0, cells_ - 1.0);
    }
    /// Where the line at `y` enters and leaves the region, in turn from the left.
    [[nodiscard]] std::vector<double> crossings(double y) const;

    std::vector<Edge> edges_;
    Rect bounds_;
    bool isRectangle_;
    int cells_ = 1; ///< along each side
    Vec2 cellsPerPixel_{0.0};
    Rows drawn_; ///< the loops as they were given, whose winding says what is inside
    Rows outer_; ///< `edges_`
    std::vector<Tally> tallies_;
};

} // namespace lariat
