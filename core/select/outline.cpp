#include "core/select/outline.h"

#include <algorithm>

namespace lariat {
namespace {

bool crossesRow(const Outline::Edge& edge, double y) {
    return (edge.from.y <= y) != (edge.to.y <= y);
}

double xAt(const Outline::Edge& edge, double y) {
    return edge.from.x + (edge.to.x - edge.from.x) * (y - edge.from.y) / (edge.to.y - edge.from.y);
}

Rect boundsOf(const Outline::Edge& edge) {
    return {glm::min(edge.from, edge.to), glm::max(edge.from, edge.to)};
}

/// Whether a gap along the direction `line` lies between `edge` and `convex`.
bool separated(const Vec2& line, const Outline::Edge& edge, std::span<const Vec2> convex) {
    const auto side = [&](const Vec2& point) { return line.x * point.y - line.y * point.x; };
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
    for (const Loop& loop : boundaryOf(region, screen)) {
        for (std::size_t i = 0; i < loop.size(); ++i) {
            edges_.push_back({loop[i], loop[(i + 1) % loop.size()]});
            bounds_.add(loop[i]);
        }
    }
    if (empty()) {
        return;
    }
    if (!isRectangle_) {
        cells_ = static_cast<int>(std::clamp(bounds_.diagonal() / 6, 8.0, 160.0));
    }
    cellsPerPixel_ = static_cast<double>(cells_) / bounds_.size();
    sortIntoRows();
    if (std::holds_alternative<Polygon>(region)) {
        dropSeams();
    }
    tallyCells();
}

void Outline::sortIntoRows() {
    rows_.assign(cells_, {});
    for (const Edge& edge : edges_) {
        const Rect rect = boundsOf(edge);
        for (int row = cellOf(rect.min).y; row <= cellOf(rect.max).y; ++row) {
            rows_[row].push_back(edge);
        }
    }
}

// Where a polygon runs along itself, Clipper can leave two loops side by side. The stretch that they share is no edge.
void Outline::dropSeams() {
    constexpr double hair = 0.002;
    std::vector<Edge> kept;
    std::vector<double> cuts;
    for (const Edge& edge : edges_) {
        const Vec2 along = edge.to - edge.from;
        const double length = glm::length(along);
        const Vec2 across = Vec2(-along.y, along.x) / length;
        const Rect rect = boundsOf(edge);
        cuts = {0, 1};
        for (int row = cellOf(rect.min).y; row <= cellOf(rect.max).y; ++row) {
            for (const Edge& other : rows_[row]) {
                const Vec2 from = other.from - edge.from;
                const Vec2 to = other.to - edge.from;
                if (std::abs(glm::dot(from, across)) < hair && std::abs(glm::dot(to, across)) < hair &&
                    glm::dot(to - from, along) < 0) {
                    cuts.push_back(std::clamp(glm::dot(from, along) / (length * length), 0.0, 1.0));
                    cuts.push_back(std::clamp(glm::dot(to, along) / (length * length), 0.0, 1.0));
                }
            }
        }
        std::ranges::sort(cuts);
        for (std::size_t i = 1; i < cuts.size(); ++i) {
            const Vec2 middle = edge.from + along * ((cuts[i - 1] + cuts[i]) / 2);
            const bool isEdge =
                cuts.size() == 2 || contains(middle + across * (2 * hair)) != contains(middle - across * (2 * hair));
            if (cuts[i] > cuts[i - 1] && isEdge) {
                kept.push_back({edge.from + along * cuts[i - 1], cuts[i] == 1 ? edge.to : edge.from + along * cuts[i]});
            }
        }
    }
    edges_ = std::move(kept);
    sortIntoRows();
}

void Outline::tallyCells() {
    const std::size_t stride = cells_ + 1;
    tallies_.resize(stride * stride);
    std::vector<char> onEdge;
    for (int row = 0; row < cells_; ++row) {
        const double top = bounds_.min.y + row / cellsPerPixel_.y;
        const double bottom = bounds_.min.y + (row + 1) / cellsPerPixel_.y;
        onEdge.assign(cells_, 0);
        for (const Edge& edge : rows_[row]) {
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
    std::vector<double> xs;
    for (const Edge& edge : rows_[cellOf({0, y}).y]) {
        if (crossesRow(edge, y)) {
            xs.push_back(xAt(edge, y));
        }
    }
    std::ranges::sort(xs);
    return xs;
}

bool Outline::contains(const Vec2& point) const {
    if (!bounds_.contains(point)) {
        return false;
    }
    const auto passed = [&](const Edge& edge) { return crossesRow(edge, point.y) && xAt(edge, point.y) <= point.x; };
    return isRectangle_ || std::ranges::count_if(rows_[cellOf(point).y], passed) % 2 == 1;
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

Overlap Outline::classify(std::span<const Vec2> convex) const {
    Rect rect;
    for (const Vec2& point : convex) {
        rect.add(point);
    }
    if (const Overlap overlap = estimate(rect); overlap != Overlap::Crossing) {
        return overlap;
    }
    for (int row = cellOf(rect.min).y; row <= cellOf(rect.max).y; ++row) {
        for (const Edge& edge : rows_[row]) {
            if (rect.meets(boundsOf(edge)) && meet(edge, convex)) {
                return Overlap::Crossing;
            }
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
