#pragma once

#include "core/spatial/region/outline.h"

#include <algorithm>

/// Plane geometry that the two halves of `Outline` share.
namespace lariat::outline_edges {

/// In pixels. Edges closer than this lie on one another.
inline constexpr double hair = 1e-5;

inline Vec2 rightOf(const Vec2& direction) {
    return {-direction.y, direction.x};
}

inline int windingOf(const Outline::Edge& edge) {
    return edge.from.y < edge.to.y ? 1 : -1;
}

inline bool crossesRow(const Outline::Edge& edge, double y) {
    return (edge.from.y <= y) != (edge.to.y <= y);
}

inline double xAt(const Outline::Edge& edge, double y) {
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

} // namespace lariat::outline_edges
