#include "core/select/outline.h"

#include "core/geometry/ray.h"

#include <algorithm>
#include <numeric>

namespace lariat {
namespace {

/// In pixels. Edges closer than this lie on one another.
constexpr double hair = 1e-5;

double cross(const Vec2& a, const Vec2& b) {
    return a.x * b.y - a.y * b.x;
}

int windingOf(const Outline::Edge& edge) {
    return edge.from.y < edge.to.y ? 1 : -1;
}

bool crossesRow(const Outline::Edge& edge, double y) {
    return (edge.from.y <= y) != (edge.to.y <= y);
}

double xAt(const Outline::Edge& edge, double y) {
    return edge.from.x + (edge.to.x - edge.from.x) * (y - edge.from.y) / (edge.to.y - edge.from.y);
}

/// Whether the bounds of `edge` meet `rect`, with one branch and not four.
inline bool comesNear(const Outline::Edge& edge, const Rect& rect) {
    const double gapX =
        std::max(std::min(edge.from.x, edge.to.x) - rect.max.x, rect.min.x - std::max(edge.from.x, edge.to.x));
    const double gapY =
        std::max(std::min(edge.from.y, edge.to.y) - rect.max.y, rect.min.y - std::max(edge.from.y, edge.to.y));
    return std::max(gapX, gapY) <= 0;
}

inline Rect boundsOf(const Outline::Edge& edge) {
    return {glm::min(edge.from, edge.to), glm::max(edge.from, edge.to)};
}

/// Whether a gap along the direction `line` lies between `edge` and `convex`.
bool separated(const Vec2& line, const Outline::Edge& edge, std::span<const Vec2> convex) {
    const auto side = [&](const Vec2& point) { return cross(line, point); };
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

Outline::Outline(const Region& region, const Rect& screen) : isRectangle_(std::holds_alternative<Rectangle>(region)) {
    std::vector<Edge> drawn;
    for (const Loop& loop : boundaryOf(region, screen)) {
        for (std::size_t i = 0; i < loop.size(); ++i) {
            drawn.push_back({loop[i], loop[i + 1 == loop.size() ? 0 : i + 1]});
            bounds_.add(loop[i]);
        }
    }
    if (!(bounds_.size().x > hair && bounds_.size().y > hair)) {
        bounds_ = {};
        return;
    }
    if (!isRectangle_) {
        cells_ = static_cast<int>(std::clamp(bounds_.diagonal() / 4, 32.0, 160.0));
    }
    cellsPerPixel_ = static_cast<double>(cells_) / bounds_.size();
    drawn_ = sortedIntoRows(drawn);
    if (isRectangle_) {
        edges_ = std::move(drawn);
    } else {
        std::vector<double> cuts;
        for (const Edge& edge : drawn) {
            keepOuterStretches(edge, cuts);
        }
    }
    outer_ = sortedIntoRows(edges_);
    tallyCells();
}

Outline::Rows Outline::sortedIntoRows(std::span<const Edge> edges) const {
    const auto forEachPlace = [&](const auto& visit) {
        for (const Edge& edge : edges) {
            const Rect rect = boundsOf(edge);
            for (int row = cellOf(rect.min).y, last = cellOf(rect.max).y; row <= last; ++row) {
                visit(row, edge);
            }
        }
    };
    Rows rows{std::vector<std::uint32_t>(cells_ + 2), {}};
    forEachPlace([&](int row, const Edge&) { ++rows.starts[row + 2]; });
    std::partial_sum(rows.starts.begin(), rows.starts.end(), rows.starts.begin());
    rows.edges.resize(rows.starts.back());
    forEachPlace([&](int row, const Edge& edge) { rows.edges[rows.starts[row + 1]++] = edge; });
    return rows;
}

// Where a loop crosses or retraces itself, parts of it have the region on both sides, or on neither. That can change
// only where another edge crosses this one or ends on it.
void Outline::keepOuterStretches(const Edge& edge, std::vector<double>& cuts) {
    const Vec2 along = edge.to - edge.from;
    const double length = glm::length(along);
    if (length < hair) {
        return;
    }
    const Vec2 across = Vec2(-along.y, along.x) / length;
    const Rect rect{boundsOf(edge).min - 4 * hair, boundsOf(edge).max + 4 * hair};
    cuts = {0, 1};
    const auto cutAt = [&](const Vec2& offset) {
        if (const double distance = glm::dot(offset, along) / length; distance > hair && distance < length - hair) {
            cuts.push_back(distance / length);
        }
    };
    for (const Edge& other : reaching(drawn_, rect.min.y, rect.max.y)) {
        if (!comesNear(other, rect)) {
            continue;
        }
        const double before = glm::dot(other.from - edge.from, across);
        const double after = glm::dot(other.to - edge.from, across);
        if (std::abs(before) < 4 * hair) { // the end of each edge is the start of the next
            cutAt(other.from - edge.from);
        } else if (before * after < 0) {
            cutAt(glm::mix(other.from, other.to, before / (before - after)) - edge.from);
        }
    }
    std::ranges::sort(cuts);
    for (std::size_t i = 1; i < cuts.size(); ++i) {
        const Vec2 middle = edge.from + along * ((cuts[i - 1] + cuts[i]) / 2);
        if (cuts[i] > cuts[i - 1] && contains(middle + across * hair) != contains(middle - across * hair)) {
            edges_.push_back({edge.from + along * cuts[i - 1], cuts[i] == 1 ? edge.to : edge.from + along * cuts[i]});
        }
    }
}

void Outline::tallyCells() {
    const std::size_t stride = cells_ + 1;
    tallies_.resize(stride * stride);
    std::vector<char> onEdge;
    for (int row = 0; row < cells_; ++row) {
        const double top = bounds_.min.y + row / cellsPerPixel_.y;
        const double bottom = bounds_.min.y + (row + 1) / cellsPerPixel_.y;
        onEdge.assign(cells_, 0);
        for (const Edge& edge : outer_.in(row, row)) {
            const auto columnAt = [&](const Vec2& end) {
                return cellOf({edge.from.y == edge.to.y ? end.x : xAt(edge, std::clamp(end.y, top, bottom)), top}).x;
            };
            const auto [first, last] = std::minmax({columnAt(edge.from), columnAt(edge.to)});
            std::fill(onEdge.begin() + first, onEdge.begin() + last + 1, 1);
        }
        const std::vector<double> xs = crossings((top + bottom) / 2);
        std::size_t passed = 0;
        Tally inRow;
        for (int column = 0; column < cells_; ++column) {
            while (passed < xs.size() && (xs[passed] - bounds_.min.x) * cellsPerPixel_.x < column + 0.5) {
                ++passed;
            }
            inRow.notInside =
                static_cast<std::int16_t>(inRow.notInside + (onEdge[column] != 0 || passed % 2 == 0 ? 1 : 0));
            inRow.notOutside =
                static_cast<std::int16_t>(inRow.notOutside + (onEdge[column] != 0 || passed % 2 == 1 ? 1 : 0));
            const Tally& above = tallies_[row * stride + column + 1];
            tallies_[(row + 1) * stride + column + 1] = {
                static_cast<std::int16_t>(above.notInside + inRow.notInside),
                static_cast<std::int16_t>(above.notOutside + inRow.notOutside)};
        }
    }
}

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
        winding += direction * static_cast<int>(cross(edge.to - edge.from, point - edge.from) * direction <= 0);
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
    if (count(&Tally::notOutside) == 0) {
        return Overlap::Outside;
    }
    const bool inside = count(&Tally::notInside) == 0 && bounds_.contains(rect.min) && bounds_.contains(rect.max);
    return inside ? Overlap::Inside : Overlap::Crossing;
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

    // The edges lie in a strip. What the rectangle has on either side of it is wholly in or wholly out.
    for (const Vec2& normal : {Vec2(-along.y, along.x), Vec2(along.y, -along.x)}) {
        double offset = infinity;
        for (const Edge* edge : std::span(nearby).first(count)) {
            offset = std::min({offset, glm::dot(normal, edge->from), glm::dot(normal, edge->to)});
        }
        const Vec2 lowest(normal.x > 0 ? rect.min.x : rect.max.x, normal.y > 0 ? rect.min.y : rect.max.y);
        const double margin = 10 * hair * (std::abs(normal.x) + std::abs(normal.y));
        if (glm::dot(normal, lowest) < offset - margin && sideOf(lowest) != side) {
            return {Overlap::Crossing, HalfPlane{normal, offset}};
        }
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
