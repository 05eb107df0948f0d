#include "core/select/region.h"

#include <clipper.hpp>

namespace lariat {
namespace {

constexpr double stepsPerPixel = 4096; // Clipper works in integers
constexpr double arcTolerance = 0.02;

ClipperLib::Path toPath(const Loop& points) {
    ClipperLib::Path path;
    path.reserve(points.size());
    for (const Vec2& point : points) {
        const Vec2 steps = glm::clamp(point, -1e12, 1e12) * stepsPerPixel;
        path.emplace_back(std::llround(steps.x), std::llround(steps.y));
    }
    return path;
}

Loop loopOf(const Rect& rect) {
    return {rect.corner(0), rect.corner(1), rect.corner(3), rect.corner(2)};
}

std::vector<Loop> fill(const ClipperLib::Paths& paths, const Rect& screen) {
    ClipperLib::Clipper clipper;
    ClipperLib::Paths filled;
    clipper.AddPaths(paths, ClipperLib::ptSubject, true);
    clipper.AddPath(toPath(loopOf(screen)), ClipperLib::ptClip, true);
    clipper.Execute(ClipperLib::ctIntersection, filled, ClipperLib::pftNonZero, ClipperLib::pftNonZero);
    std::vector<Loop> loops;
    for (const ClipperLib::Path& path : filled) {
        Loop& loop = loops.emplace_back();
        for (const ClipperLib::IntPoint& point : path) {
            loop.push_back(Vec2(point.X, point.Y) / stepsPerPixel);
        }
    }
    return loops;
}

std::vector<Loop> boundary(const Rectangle& rectangle, const Rect& screen) {
    const Vec2 size = glm::max(glm::abs(rectangle.to - rectangle.from), 1.0);
    const Rect rect = Rect::around((rectangle.from + rectangle.to) * 0.5, size * 0.5).intersected(screen);
    return rect.size().x > 0 && rect.size().y > 0 ? std::vector<Loop>{loopOf(rect)} : std::vector<Loop>();
}

std::vector<Loop> boundary(const Polygon& polygon, const Rect& screen) {
    return fill({toPath(polygon.points)}, screen);
}

std::vector<Loop> boundary(const Stroke& stroke, const Rect& screen) {
    ClipperLib::ClipperOffset offset(2, std::min(arcTolerance, stroke.radius / 100) * stepsPerPixel);
    ClipperLib::Paths swept;
    offset.AddPath(toPath(stroke.path), ClipperLib::jtRound, ClipperLib::etOpenRound);
    offset.Execute(swept, stroke.radius * stepsPerPixel);
    return fill(swept, screen);
}

} // namespace

std::vector<Loop> boundaryOf(const Region& region, const Rect& screen) {
    return std::visit([&](const auto& shape) { return boundary(shape, screen); }, region);
}

} // namespace lariat
