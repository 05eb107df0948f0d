#include "core/spatial/region/outline.h"

#include "core/spatial/region/outline_edges.h"

#include <algorithm>
#include <array>

namespace lariat {

using namespace outline_edges;

namespace {

/// Whether a gap along the direction `line` lies between `edge` and `convex`.
bool separated(const Vec2& line, const Outline::Edge& edge, std::span<const Vec2> convex) {
    const auto side = [&](const Vec2& point) { return cross2(line, point); };
    const double low = std::min(side(edge.from), side(edge.to));
    const double high = std::max(side(edge.from), side(edge.to));
    return std::ranges::all_of(convex, [&](const Vec2& point) { return side(point) < low; }) ||
           std::ranges::all_of(convex, [&](const Vec2& point) { return side(point) > high; });
}

/// For shapes whose bounds meet.
bool meet(const Outline::Edge& edge, std::span<const Vec2> convex) {
    if (separated(edge.to - edge.from, edge, convex)) {
        return false;
    }
    for (std::size_t i = 0; i < convex.size(); ++i) {
        if (separated(convex[(i + 1) % convex.size()] - convex[i], edge, convex)) {
            return false;
        }
    }
    return true;
}

} // namespace

std::vector<double> Outline::crossings(double y) const {
    std::vector<std::pair<double, int>> passes;
    passes.reserve(8);
    for (const Edge& edge : reaching(drawn_, y, y)) {
        if (crossesRow(edge, y)) {
            passes.emplace_back(xAt(edge, y), windingOf(edge));
        }
    }
    std::ranges::sort(passes);
    std::vector<double> xs;
    xs.reserve(passes.size());
    int winding = 0;
    for (const auto& [x, change] : passes) {
        winding += change;
        if (winding != 0 && winding != change) {
            continue;
        }
        if (!xs.empty() && x - xs.back() < hair) {
            xs.pop_back();
        } else {
            xs.push_back(x);
        }
    }
    return xs;
}

bool Outline::contains(const Vec2& point) const {
    if (isRectangle_ || !bounds_.contains(point)) {
        return bounds_.contains(point);
    }
    int winding = 0;
    for (const Edge& edge : reaching(drawn_, point.y, point.y)) {
        // In arithmetic, since no branch here could be guessed.
        const int direction = static_cast<int>(edge.from.y <= point.y) - static_cast<int>(edge.to.y <= point.y);
        winding += direction * static_cast<int>(cross2(edge.to - edge.from, point - edge.from) * direction <= 0);
    }
    return winding != 0;
}

Overlap Outline::estimate(const Rect& rect) const {
    if (!bounds_.meets(rect)) {
        return Overlap::Outside;
    }
    const glm::ivec2 low = cellOf(rect.min);
    const glm::ivec2 high = cellOf(rect.max) + 1;
    const auto count = [&](std::int16_t Tally::* kind) {
        const auto at = [&](int x, int y) { return tallies_[y * (cells_ + 1) + x].*kind; };
        return at(high.x, high.y) - at(low.x, high.y) - at(high.x, low.y) + at(low.x, low.y);
    };
    // In arithmetic, since a branch on the answer could not be guessed.
    static_assert(static_cast<int>(Overlap::Crossing) == 1 && static_cast<int>(Overlap::Inside) == 2);
    const Vec2 beyond = glm::max(bounds_.min - rect.min, rect.max - bounds_.max);
    const int strays = count(&Tally::notInside) + static_cast<int>(std::max(beyond.x, beyond.y) > 0);
    return static_cast<Overlap>(static_cast<int>(count(&Tally::notOutside) != 0) + static_cast<int>(strays == 0));
}

Outline::CloseUp Outline::closeUp(const Rect& rect, Overlap side) const {
    if (const Overlap overlap = estimate(rect); overlap != Overlap::Crossing) {
        return {overlap};
    }
    const auto sideOf = [&](const Vec2& point) { return contains(point) ? Overlap::Inside : Overlap::Outside; };
    std::array<const Edge*, 64> nearby;
    std::size_t count = 0;
    Vec2 along(0.0);
    for (const Edge& edge : reaching(outer_, rect.min.y, rect.max.y)) {
        if (comesNear(edge, rect)) {
            if (count == nearby.size()) {
                return {Overlap::Crossing};
            }
            nearby[count++] = &edge;
            along += edge.to - edge.from;
        }
    }
    if (count == 0) {
        return {sideOf(rect.centre())};
    }

    const Vec2 normal = rightOf(side == Overlap::Inside ? along : -along);
    const auto edges = std::span(nearby).first(count);
    const Edge& first = *edges.front();
    const bool alone = std::ranges::all_of(edges, [&](const Edge* edge) { return *edge == first; });
    const double halfWidth = (std::abs(normal.x) * rect.size().x + std::abs(normal.y) * rect.size().y) / 2;
    if (alone && std::abs(glm::dot(normal, rect.centre() - first.from)) < halfWidth && !rect.contains(first.from) &&
        !rect.contains(first.to)) { // one edge runs right through
        return {Overlap::Crossing, HalfPlane{normal, glm::dot(normal, first.from)}, true};
    }

    // What the rectangle has behind all the edges is wholly in or wholly out.
    double offset = infinity;
    for (const Edge* edge : edges) {
        offset = std::min({offset, glm::dot(normal, edge->from), glm::dot(normal, edge->to)});
    }
    const Vec2 lowest(normal.x > 0 ? rect.min.x : rect.max.x, normal.y > 0 ? rect.min.y : rect.max.y);
    const double margin = 10 * hair * (std::abs(normal.x) + std::abs(normal.y));
    if (glm::dot(normal, lowest) < offset - margin && sideOf(lowest) != side) {
        return {Overlap::Crossing, HalfPlane{normal, offset}};
    }
    return {Overlap::Crossing};
}

Overlap Outline::classify(std::span<const Vec2> convex) const {
    Rect rect;
    for (const Vec2& point : convex) {
        rect.add(point);
    }
    if (const Overlap overlap = estimate(rect); overlap != Overlap::Crossing) {
        return overlap;
    }
    for (const Edge& edge : reaching(outer_, rect.min.y, rect.max.y)) {
        if (comesNear(edge, rect) && meet(edge, convex)) {
            return Overlap::Crossing;
        }
    }
    return contains(convex.front()) ? Overlap::Inside : Overlap::Outside;
}

std::vector<Outline::Span> Outline::spans(int row) const {
    const std::vector<double> xs = empty() ? std::vector<double>() : crossings(row + 0.5);
    std::vector<Span> result;
    for (std::size_t i = 1; i < xs.size(); i += 2) {
        result.push_back({static_cast<int>(std::ceil(xs[i - 1] - 0.5)), static_cast<int>(std::ceil(xs[i] - 0.5))});
    }
    return result;
}

} // namespace lariat
