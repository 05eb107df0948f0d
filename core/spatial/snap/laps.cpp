#include "core/spatial/snap/laps.h"

#include "core/spatial/snap/arcs.h"

#include <numbers>
#include <set>

namespace lariat {
namespace {

constexpr std::size_t longestLap = 8192; ///< in steps

/// The stations met going one way.
struct Leg {
    std::vector<Lap::Station> stations;
    bool closed = false;
};

/// `back` is called only if the way ahead does not come round.
Lap lapOf(Lap::Along along, const CreaseFinder& facets, Leg ahead, const std::function<Leg()>& back) {
    Lap lap{along, facets.rounding() * facets.world().largestScale()};
    lap.closed = ahead.closed;
    if (ahead.closed) {
        lap.start = ahead.stations.size() / 2;
        std::ranges::rotate(ahead.stations, ahead.stations.end() - static_cast<std::ptrdiff_t>(lap.start));
    } else {
        lap.stations = back().stations;
        std::ranges::reverse(lap.stations);
        lap.start = lap.stations.size();
    }
    lap.stations.insert(lap.stations.end(), ahead.stations.begin(), ahead.stations.end());
    return lap;
}

/// From `to` on, always along the sharp edge that turns least.
Leg alongRim(const CreaseFinder& facets, Vec3 from, Vec3 to) {
    const Affine& world = facets.world();
    const Vec3 home = from;
    Leg leg;
    std::set<std::array<double, 3>> passed; // an edge may lead into a loop that it is no part of
    while (leg.stations.size() < longestLap && passed.insert({to.x, to.y, to.z}).second) {
        leg.stations.push_back({world * to, world * to});
        leg.closed = glm::distance(to, home) <= facets.rounding();
        const auto straightness = [&](const Crease& crease) {
            return glm::dot(unitOr(world.linear * (to - from), Vec3(0.0)),
                            unitOr(world.linear * (crease.end - to), Vec3(0.0)));
        };
        const std::vector<Crease> creases = facets.creasesFrom(to, sharpFold);
        const auto next = std::ranges::max_element(creases, {}, straightness);
        if (leg.closed || next == creases.end() || straightness(*next) < std::cos(widestFacet)) {
            break;
        }
        from = to;
        to = facets.endOfRun(from, next->end, sharpFold);
    }
    return leg;
}

/// Where a plane leaves a triangle, in the mesh's space.
struct WayOut {
    std::uint32_t item;
    Vec3 point;
    Lap::Station edge; ///< from below the plane to above it
};

/// The two places at which `plane` crosses the sides of a triangle, or none.
std::vector<WayOut> waysOutOf(const CreaseFinder& facets, std::uint32_t item, const Plane& plane) {
    std::vector<WayOut> ways;
    for (std::uint32_t side = 0; side < 3 && facets.normal(item) != Vec3(0.0); ++side) {
        Vec3 low = facets.geometry().data().corner(item + side);
        Vec3 high = facets.geometry().data().corner(item + (side + 1) % 3);
        if (plane(low) > plane(high)) {
            std::swap(low, high);
        }
        if (plane(low) <= 0 && plane(high) > 0) {
            ways.push_back({item, glm::mix(low, high, plane(low) / (plane(low) - plane(high))), {low, high}});
        }
    }
    return ways;
}

/// Out of the triangle that carries on from `here`, which was reached from `from`, with the least fold.
std::optional<WayOut> nextWayOut(const CreaseFinder& facets, const Plane& plane, const Vec3& from, const WayOut& here) {
    const Mat3& linear = facets.world().linear;
    std::optional<WayOut> next;
    double flattest = std::cos(widestFacet);
    for (const std::uint32_t item : facets.at(here.point)) {
        const double flatness = std::abs(glm::dot(facets.normal(item), facets.normal(here.item)));
        for (const WayOut& way : flatness >= flattest ? waysOutOf(facets, item, plane) : std::vector<WayOut>()) {
            const Vec3 step = way.point - here.point;
            if (glm::length(step) > facets.rounding() && glm::dot(linear * step, linear * (here.point - from)) > 0) {
                next = way;
                flattest = flatness;
            }
        }
    }
    return next;
}

/// Follows the cut that `plane` makes in the surface, and notes each edge at which that bends.
Leg aroundWall(const CreaseFinder& facets, const Plane& plane, const WayOut& behind, WayOut here) {
    Leg leg;
    Vec3 from = behind.point;
    Vec3 facing = facets.normal(here.item);
    for (std::size_t steps = 0; steps < longestLap && !leg.closed; ++steps) {
        const std::optional<WayOut> next = nextWayOut(facets, plane, from, here);
        if (!next || std::abs(glm::dot(facets.normal(next->item), facing)) < std::cos(gentleFold)) {
            leg.stations.push_back({facets.world() * here.edge[0], facets.world() * here.edge[1]});
            facing = next ? facets.normal(next->item) : facing;
        }
        if (!next) {
            break;
        }
        leg.closed = glm::distance(here.point, behind.point) <= facets.rounding() && steps > 0;
        from = std::exchange(here, *next).point;
    }
    return leg;
}

/// The arc that is found by going around at a right angle to `axis`, which need only be roughly the cylinder's.
std::optional<Arc> arcAcross(const CreaseFinder& facets, std::uint32_t item, const Vec3& point, const Vec3& axis) {
    const Plane plane = Plane::through(point, axis).before(facets.world());
    const std::vector<WayOut> ways = waysOutOf(facets, item, plane);
    if (ways.size() != 2) {
        return std::nullopt;
    }
    const Lap lap = lapOf(Lap::Wall, facets, aroundWall(facets, plane, ways[0], ways[1]),
                          [&] { return aroundWall(facets, plane, ways[1], ways[0]); });
    const std::optional<Arc> arc = arcOf(lap);
    // A flat face next to a rounded corner leads to that arc too, but does not lie on it.
    const double slack = arc ? arc->round.radius * 1e-3 + lap.rounding : 0;
    const bool onIt = arc && arc->round.beyond(point) <= slack &&
                      arc->round.beyond(point) >= arc->round.radius * (std::cos(widestFacet / 2) - 1) - slack;
    return onIt ? arc : std::nullopt;
}

} // namespace

std::optional<Round> roundOfRim(const CreaseFinder& facets, const Vec3& a, const Vec3& b) {
    const Lap lap = lapOf(Lap::Rim, facets, alongRim(facets, a, b), [&] { return alongRim(facets, b, a); });
    const std::optional<Arc> arc = arcOf(lap);
    const auto liesOnIt = [&](const Vec3& end) {
        return std::abs(arc->round.beyond(facets.world() * end)) <= arc->round.radius * 1e-2 + lap.rounding;
    };
    return arc && liesOnIt(a) && liesOnIt(b) ? std::optional(arc->round) : std::nullopt;
}

std::optional<Round> roundOfWall(const CreaseFinder& facets, std::uint32_t item, const Vec3& point) {
    const MeshData& mesh = facets.geometry().data();
    std::optional<Arc> best;
    // The axis is nearly along some side of the triangle, or nearly across one.
    for (std::uint32_t guess = 0; guess < 6 && !(best && best->sweep > 1.5 * std::numbers::pi); ++guess) {
        const Vec3 side = facets.world().linear * (mesh.corner(item + guess % 3) - mesh.corner(item + (guess + 1) % 3));
        const auto arc = arcAcross(facets, item, point, guess < 3 ? side : glm::cross(side, facets.normal(item)));
        best = arc && (!best || arc->sweep > best->sweep) ? arc : best;
    }
    if (!best) {
        return std::nullopt;
    }
    return Round{point - best->round.outTo(point), best->round.axis, best->round.radius};
}

} // namespace lariat
