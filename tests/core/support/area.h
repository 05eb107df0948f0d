#pragma once

#include "core/spatial/region/region.h"

namespace lariat::test {

/// Where a shape lies relative to an area. "Surely" allows for the contract's tenth of a pixel.
struct Reach {
    bool surelyIn = false;
    bool maybeIn = false;
    bool surelyOut = false;
    bool maybeOut = false;

    void add(const Reach& other) {
        *this = {surelyIn || other.surelyIn, maybeIn || other.maybeIn, surelyOut || other.surelyOut,
                 maybeOut || other.maybeOut};
    }
};

/// A region of the screen worked out the slow and plain way, with no code from the selection engine.
class Area {
public:
    Area(const Region& region, const Vec2& screen);

    /// Of the convex hull of `points`.
    [[nodiscard]] Reach reach(std::vector<Vec2> points) const;
    [[nodiscard]] Reach reach(const Vec2& point) const;

private:
    struct Segment {
        Vec2 a;
        Vec2 b;
    };

    void addLoop(const std::vector<Vec2>& points);
    void findEdge();
    [[nodiscard]] bool contains(const Vec2& point) const;

    Vec2 screen_;
    std::vector<Segment> loops_;
    std::vector<Segment> edge_; ///< the stretches with the area on one side only
};

/// The distance from `point` to the convex hull of `points`.
[[nodiscard]] double distanceToHull(std::vector<Vec2> points, const Vec2& point);

/// How far along the segment from `a` to `b` it is nearest to `point`, from 0 to 1.
[[nodiscard]] double footOf(const Vec2& a, const Vec2& b, const Vec2& point);

} // namespace lariat::test
