#include "core/spatial/projected_area.h"

#include "core/mesh/adjacency.h"

#include <clipper.hpp>

#include <map>

namespace lariat {
namespace {

double turnOf(const Vec2& a, const Vec2& b, const Vec2& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Anticlockwise, by Andrew's monotone chain (1979).
std::vector<Vec2> convexHullOf(std::vector<Vec2> points) {
    std::ranges::sort(points, {}, [](const Vec2& point) { return std::pair(point.x, point.y); });
    std::vector<Vec2> hull;
    for (int half = 0; half < 2; ++half) {
        const std::size_t start = hull.size();
        for (const Vec2& point : points) {
            while (hull.size() >= start + 2 && turnOf(hull[hull.size() - 2], hull.back(), point) <= 0) {
                hull.pop_back();
            }
            hull.push_back(point);
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

/// The least rectangle has a side along the hull (Freeman and Shapira, 1975). Its perimeter is what is least, since a
/// right triangle has two rectangles of the least area.
Vec2 longerSideOf(const std::vector<Vec2>& hull) {
    Vec2 best(1, 0);
    double least = infinity;
    const std::size_t step = hull.size() / 512 + 1; // so many are round
    for (std::size_t i = 0; i < hull.size(); i += step) {
        const Vec2 along(unitOr(Vec3(hull[(i + 1) % hull.size()] - hull[i], 0), {1, 0, 0}));
        const Vec2 across(-along.y, along.x);
        Rect extent;
        for (const Vec2& point : hull) {
            extent.add(Vec2(glm::dot(point, along), glm::dot(point, across)));
        }
        if (const Vec2 size = extent.size(); size.x + size.y < least * (1 - 1e-7)) {
            least = size.x + size.y;
            best = size.x >= size.y ? along : across;
        }
    }
    return best;
}

/// With all triangles wound alike, their inner edges cancel, and the rest are loops around what they cover.
ClipperLib::Paths contoursOf(const Geometry& geometry, const std::vector<ClipperLib::IntPoint>& places) {
    const MeshData& mesh = geometry.data();
    const std::vector<std::uint32_t> points = pointsOfCorners(mesh);
    std::vector<ClipperLib::IntPoint> placeOfPoint(places.size());
    EdgeUses uses;
    forEachTriangle(mesh, [&](std::size_t, std::uint32_t first) {
        std::array<Vec2, 3> corners{};
        for (std::uint32_t i = 0; i < 3; ++i) {
            const ClipperLib::IntPoint& place = placeOfPoint[points[first + i]] = places[mesh.indices[first + i]];
            corners[i] = Vec2(place.X, place.Y);
        }
        if (const double turn = turnOf(corners[0], corners[1], corners[2]); turn != 0) {
            uses.addTriangle(std::span(points).subspan(first).first<3>(), first, turn > 0 ? 1 : -1);
        }
    });
    std::multimap<std::uint32_t, std::uint32_t> edges;
    uses.forEachEdge([&](std::span<const EdgeUse> edge) {
        const int net = netWeight(edge);
        for (int i = 0; i < std::abs(net); ++i) {
            edges.insert(net > 0 ? std::pair(edge[0].low, edge[0].high) : std::pair(edge[0].high, edge[0].low));
        }
    });
    ClipperLib::Paths loops;
    while (!edges.empty()) {
        loops.emplace_back();
        for (auto edge = edges.begin(); edge != edges.end();) {
            loops.back().push_back(placeOfPoint[edge->first]);
            edge = edges.find(edges.extract(edge).mapped());
        }
    }
    return loops;
}

/// `right` and `up` take a vertex to its place in the picture.
double projectedArea(const Geometry& geometry, const Vec3& right, const Vec3& up) {
    const Vec3 half = geometry.bounds().size() / 2.0;
    const Vec2 reach(glm::dot(magnitudes(right), half), glm::dot(magnitudes(up), half));
    if (!(std::min(reach.x, reach.y) > 1e-7 * std::max(reach.x, reach.y))) {
        return 0;
    }
    const Vec2 step = reach / 0x1p25; // so that doubles hold the products exactly
    std::vector<ClipperLib::IntPoint> places;
    places.reserve(geometry.data().positions.size());
    for (const glm::vec3& position : geometry.data().positions) {
        const Vec3 offset = Vec3(position) - geometry.bounds().centre();
        places.emplace_back(std::llround(glm::dot(offset, right) / step.x),
                            std::llround(glm::dot(offset, up) / step.y));
    }
    ClipperLib::Clipper clipper;
    clipper.AddPaths(contoursOf(geometry, places), ClipperLib::ptSubject, true);
    ClipperLib::Paths outlines;
    clipper.Execute(ClipperLib::ctUnion, outlines, ClipperLib::pftNonZero);
    double area = 0;
    for (const ClipperLib::Path& outline : outlines) {
        area += ClipperLib::Area(outline);
    }
    return area * step.x * step.y;
}

} // namespace

double footprintOf(const Geometry& geometry, const Mat3& linear) {
    return projectedArea(geometry, unitAxis(0) * linear, unitAxis(2) * linear);
}

double sideAreaOf(const Geometry& geometry, const Mat3& linear) {
    std::vector<Vec2> plan;
    plan.reserve(geometry.data().positions.size());
    for (const glm::vec3& position : geometry.data().positions) {
        const Vec3 point = linear * Vec3(position);
        plan.emplace_back(point.x, point.z);
    }
    const Vec2 side = longerSideOf(convexHullOf(std::move(plan)));
    return projectedArea(geometry, Vec3(side.x, 0, side.y) * linear, unitAxis(1) * linear);
}

} // namespace lariat
