#include "core/spatial/region/region.h"

#include <clipper.hpp>

#include <algorithm>

namespace lariat {
namespace {

constexpr double stepsPerPixel = 4096; // Clipper works in integers
constexpr double arcTolerance = 0.02;

/// Near enough for a fraction of a pixel to count, and for Clipper's integers.
Vec2 withinReach(const Vec2& point) {
    return glm::clamp(point, -1e11, 1e11);
}

/// Cuts off what lies past `limit` along `axis`, in the direction of `sign`. The winding of the rest stays as it is.
Loop cut(const Loop& loop, int axis, double limit, double sign) {
    Loop kept;
    kept.reserve(loop.size() + 2);
    for (std::size_t i = 0; i < loop.size(); ++i) {
        const Vec2& from = loop[i];
        const Vec2& to = loop[i + 1 == loop.size() ? 0 : i + 1];
        const bool fromKept = (from[axis] - limit) * sign <= 0;
        if (fromKept) {
            kept.push_back(from);
        }
        if (fromKept != ((to[axis] - limit) * sign <= 0)) {
            kept.push_back(from + (to - from) * ((limit - from[axis]) / (to[axis] - from[axis])));
            kept.back()[axis] = limit;
        }
    }
    return kept;
}

Loop onScreen(Loop loop, const Rect& screen) {
    for (int axis = 0; axis < 2; ++axis) {
        loop = cut(cut(loop, axis, screen.min[axis], -1), axis, screen.max[axis], 1);
    }
    return loop;
}

std::vector<Loop> boundary(const Rectangle& rectangle, const Rect& screen) {
    const Vec2 from = withinReach(rectangle.from);
    const Vec2 to = withinReach(rectangle.to);
    const Rect rect = Rect::around((from + to) * 0.5, glm::max(glm::abs(to - from), 1.0) * 0.5).intersected(screen);
    if (rect.empty()) {
        return {};
    }
    return {Loop{rect.corner(0), rect.corner(1), rect.corner(3), rect.corner(2)}};
}

std::vector<Loop> boundary(const Polygon& polygon, const Rect& screen) {
    Loop loop(polygon.points.size());
    std::ranges::transform(polygon.points, loop.begin(), withinReach);
    return {onScreen(std::move(loop), screen)};
}

/// Goes by halves. In one piece, each corner of a mouse's jagged path would cross all others within the radius.
ClipperLib::Paths sweepAlong(std::span<const ClipperLib::IntPoint> path, double radius) {
    ClipperLib::Paths swept;
    if (path.size() <= 48) {
        ClipperLib::ClipperOffset offset(2, std::min(arcTolerance, radius / 100) * stepsPerPixel);
        offset.AddPath({path.begin(), path.end()}, ClipperLib::jtRound, ClipperLib::etOpenRound);
        offset.Execute(swept, radius * stepsPerPixel);
        return swept;
    }
    ClipperLib::Clipper halves;
    halves.AddPaths(sweepAlong(path.first(path.size() / 2 + 1), radius), ClipperLib::ptSubject, true);
    halves.AddPaths(sweepAlong(path.subspan(path.size() / 2), radius), ClipperLib::ptSubject, true);
    halves.Execute(ClipperLib::ctUnion, swept, ClipperLib::pftNonZero, ClipperLib::pftNonZero);
    return swept;
}

std::vector<Loop> boundary(const Stroke& stroke, const Rect& screen) {
    ClipperLib::Path path;
    double covering = infinity; // a larger radius covers no more of the screen, and its arcs need more points
    for (const Vec2& point : stroke.path) {
        const Vec2 steps = withinReach(point) * stepsPerPixel;
        path.emplace_back(std::llround(steps.x), std::llround(steps.y));
        covering = std::min(covering, glm::distance(withinReach(point), screen.centre()) + screen.diagonal());
    }
    const double radius = std::min(stroke.radius, covering);
    const ClipperLib::Paths swept = radius > 0 && !path.empty() ? sweepAlong(path, radius) : ClipperLib::Paths();
    std::vector<Loop> loops;
    for (const ClipperLib::Path& edge : swept) {
        Loop loop(edge.size());
        std::ranges::transform(edge, loop.begin(),
                               [](const auto& point) { return Vec2(point.X, point.Y) / stepsPerPixel; });
        loops.push_back(onScreen(std::move(loop), screen));
    }
    return loops;
}

} // namespace

std::vector<Loop> boundaryOf(const Region& region, const Rect& screen) {
    return std::visit([&](const auto& shape) { return boundary(shape, screen); }, region);
}

} // namespace lariat
