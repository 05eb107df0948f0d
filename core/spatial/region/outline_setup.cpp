#include "core/spatial/region/outline_edges.h"

#include <numeric>

namespace lariat {

using namespace outline_edges;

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
        keepOuterStretches(drawn);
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

// Sets `cuts` to the fractions of `edge` at which another edge crosses it or ends on it, from 0 to 1. Returns whether
// it goes on from `previous` at a corner that no other edge passes.
bool Outline::findCuts(const Edge& edge, const Edge& previous, std::vector<double>& cuts) const {
    const Vec2 along = edge.to - edge.from;
    const double length = glm::length(along);
    const Rect rect = boundsOf(edge).grown(4 * hair);
    cuts = {0, 1};
    const auto cutAt = [&](const Vec2& point) {
        if (const double distance = glm::dot(point - edge.from, along) / length;
            distance > hair && distance < length - hair) {
            cuts.push_back(distance / length);
        }
    };
    bool plainCorner = previous.to == edge.from;
    for (const Edge& other : reaching(drawn_, rect.min.y, rect.max.y)) {
        if (!comesNear(other, rect) || other == edge) {
            continue;
        }
        plainCorner = plainCorner && (other == previous || !comesNear(other, Rect::around(edge.from, Vec2(8 * hair))));
        const double before = cross2(along, other.from - edge.from);
        const double after = cross2(along, other.to - edge.from);
        if (std::abs(before) < 4 * hair * length) { // the end of each edge is the start of the next
            cutAt(other.from);
        } else if (before * after < 0) {
            cutAt(glm::mix(other.from, other.to, before / (before - after)));
        }
    }
    std::ranges::sort(cuts);
    return plainCorner;
}

// Where a loop crosses or retraces itself, stretches of it have the region on both sides, or on neither.
void Outline::keepOuterStretches(std::span<const Edge> drawn) {
    std::vector<double> cuts;
    Edge previous{Vec2(infinity), Vec2(infinity)};
    int side = 0; // 1 with the region on the right only, -1 on the left only
    edges_.reserve(drawn.size());
    for (const Edge& edge : drawn) {
        const Vec2 along = edge.to - edge.from;
        if (glm::length(along) < hair) {
            continue;
        }
        // Past a plain corner the region stays on the same side, unless the corner is so sharp that it has no inside.
        const bool goesOn = findCuts(edge, previous, cuts) && glm::dot(along, previous.to - previous.from) > 0;
        for (std::size_t i = 1; i < cuts.size(); ++i) {
            const Edge stretch{edge.from + along * cuts[i - 1], cuts[i] == 1 ? edge.to : edge.from + along * cuts[i]};
            if ((cuts[i] - cuts[i - 1]) * glm::length(along) < hair) { // several edges cross at one point
                continue;
            }
            if (i > 1 || !goesOn) {
                const Vec2 middle = (stretch.from + stretch.to) * 0.5;
                const Vec2 step = glm::normalize(rightOf(along)) * hair;
                side = static_cast<int>(contains(middle + step)) - static_cast<int>(contains(middle - step));
            }
            if (side != 0) {
                edges_.push_back(side > 0 ? stretch : Edge{stretch.to, stretch.from});
            }
        }
        previous = edge;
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

} // namespace lariat
