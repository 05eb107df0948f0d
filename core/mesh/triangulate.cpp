#include "core/mesh/triangulate.h"

#include <algorithm>

namespace lariat {
namespace {

/// A turn of less than this, in radians, may be a straight line that was rounded to floats.
constexpr double slightestTurn = 1e-5;

/// Splits from the first corner, as other programs do, unless that folds the quad or leaves a triangle without area.
void splitQuad(std::span<const Vec3> p, std::vector<std::uint32_t>& triangles) {
    const auto agreement = [&](int first) {
        const Vec3 diagonal = p[first + 2] - p[first];
        return glm::dot(glm::cross(p[first + 1] - p[first], diagonal),
                        glm::cross(diagonal, p[(first + 3) % 4] - p[first]));
    };
    if (agreement(0) >= slightestTurn * agreement(1) && (agreement(0) > 0 || agreement(0) >= agreement(1))) {
        triangles.insert(triangles.end(), {0, 1, 2, 0, 2, 3});
    } else {
        triangles.insert(triangles.end(), {1, 2, 3, 1, 3, 0});
    }
}

/// Cuts off every other corner, round after round, which makes fewer long triangles than a fan.
void splitConvex(std::uint32_t count, std::vector<std::uint32_t>& triangles) {
    for (std::uint32_t step = 1; 2 * step < count; step *= 2) {
        for (std::uint32_t first = 0; first + step < count; first += 2 * step) {
            triangles.insert(triangles.end(), {first, first + step, first + 2 * step < count ? first + 2 * step : 0});
        }
    }
}

/// Whether the loop turns left at every corner, and goes round only once.
bool isConvexLoop(std::span<const Vec3> loop, const Flattener& flat) {
    int rounds = 0;
    Vec2 corner = flat(loop.back());
    Vec2 before = corner - flat(loop[loop.size() - 2]);
    for (const Vec3& point : loop) {
        const Vec2 after = flat(point) - corner;
        if (!(cross2(before, after) > slightestTurn * std::abs(glm::dot(before, after)))) {
            return false;
        }
        rounds += before.y < 0 && after.y >= 0 ? 1 : 0;
        corner = flat(point);
        before = after;
    }
    return rounds == 1;
}

/// That of the first loop. If it has no area, or lobes that cancel, that of a large triangle among the points.
Vec3 polygonNormal(std::span<const Vec3> points, std::size_t firstEnd) {
    const auto squared = [](const Vec3& v) { return glm::dot(v, v); };
    const auto away = [&](const Vec3& point) { return squared(point - points[0]); };
    const Vec3 span = *std::ranges::max_element(points, {}, away) - points[0];
    const Vec3 normal = loopNormal(points.first(firstEnd));
    if (glm::length(normal) > 1e-12 * squared(span)) {
        return normal;
    }
    const auto across = [&](const Vec3& point) { return squared(glm::cross(span, point - points[0])); };
    return glm::cross(span, *std::ranges::max_element(points, {}, across) - points[0]);
}

/// Returns false, having added nothing, if the loops enclose nothing or are hopelessly tangled.
bool tileLoops(std::span<const Vec3> points, std::span<const std::uint32_t> loopEnds, const Flattener& flat,
               std::vector<std::uint32_t>& triangles) {
    std::vector<Vec2> flattened(points.size());
    std::ranges::transform(points, flattened.begin(), flat);
    std::vector<ConstrainedEdge> borders;
    borders.reserve(points.size());
    std::uint32_t begin = 0;
    for (const std::uint32_t end : loopEnds) {
        for (std::uint32_t corner = begin; corner < end; ++corner) {
            borders.push_back({corner, corner + 1 < end ? corner + 1 : begin});
        }
        begin = end;
    }
    const std::optional<Triangulation> triangulation = triangulateConstrained(flattened, borders);
    if (!triangulation) {
        return false;
    }
    const std::size_t before = triangles.size();
    for (const PlaneTriangle& piece : triangulation->triangles) {
        if (piece.winding % 2 != 0) {
            triangles.insert(triangles.end(), piece.corners.begin(), piece.corners.end());
        }
    }
    if (triangles.size() == before) {
        return false;
    }
    for (const PlaneTriangle& detour : triangulation->detours) {
        const auto [from, to, via] = detour.corners;
        if (detour.winding % 2 != 0) {
            triangles.insert(triangles.end(), {detour.winding > 0 ? from : to, detour.winding > 0 ? to : from, via});
        }
    }
    return true;
}

} // namespace

Vec3 loopNormal(std::span<const Vec3> loop) {
    Vec3 normal(0.0);
    for (std::size_t i = 2; i < loop.size(); ++i) {
        normal += glm::cross(loop[i - 1] - loop[0], loop[i] - loop[0]);
    }
    return normal;
}

void triangulate(std::span<const Vec3> points, std::span<const std::uint32_t> loopEnds,
                 std::vector<std::uint32_t>& triangles) {
    const auto count = static_cast<std::uint32_t>(points.size());
    const std::span<const std::uint32_t> ends = loopEnds.empty() ? std::span(&count, 1) : loopEnds;
    const bool oneLoop = ends[0] == count;
    if (count < 3) {
        return;
    }
    if (oneLoop && count == 3) {
        triangles.insert(triangles.end(), {0, 1, 2});
        return;
    }
    if (oneLoop && count == 4) {
        splitQuad(points, triangles);
        return;
    }
    const Vec3 normal = unitOr(polygonNormal(points, ends[0]), Vec3(0.0));
    if (normal != Vec3(0.0) && std::ranges::all_of(points, [](const Vec3& point) { return inRange(point); })) {
        const Flattener flat(points[0], normal);
        if (!(oneLoop && isConvexLoop(points, flat)) && tileLoops(points, ends, flat, triangles)) {
            return;
        }
    }
    splitConvex(ends[0], triangles);
}

} // namespace lariat
