#include "core/spatial/snap/laps.h"

#include <numbers>
#include <set>

namespace lariat {
namespace {

/// The most that one facet of something round may turn, in radians. An octagon is round and a hexagon is not.
inline constexpr double widestFacet = glm::radians(46.0);

/// A way around what may be a hole or a shaft, in the world.
struct Lap {
    /// A corner of a rim, given twice, or the ends of an edge along a wall.
    using Station = std::array<Vec3, 2>;

    enum Along { Rim, Wall };

    Along along;
    double rounding; ///< how far floats may have moved a point
    std::vector<Station> stations{};
    std::size_t start = 0; ///< it began between this station and the one before
    bool closed = false;
};

struct Arc {
    Round round;
    double sweep; ///< in radians
};

// How far a point may stray, as a share of the radius. A piece of almost any curve is nearly an arc, so a piece is
// held to more than a whole circle is, and what follows it must leave it clearly.
constexpr double circleSlack = 4e-3;
constexpr double arcSlack = 5e-4;
constexpr double clearlyOff = 2e-2;

constexpr std::size_t fewestStations = 5;
constexpr double leastSweep = glm::radians(75.0);

double strayOf(const Lap& lap, const Round& round, const Lap::Station& station) {
    const double offPlane = lap.along == Lap::Rim ? glm::dot(station[0] - round.centre, round.axis) : 0;
    return std::max({std::abs(offPlane), std::abs(round.beyond(station[0])), std::abs(round.beyond(station[1]))});
}

std::optional<Round> roundThrough(Lap::Along along, std::span<const Lap::Station> stations) {
    std::vector<Vec3> points;
    Vec3 axis(0.0);
    for (const auto& [from, to] : stations) {
        points.push_back(from);
        if (along == Lap::Wall) {
            points.push_back(to);
            axis += to - from;
        }
    }
    return along == Lap::Wall ? fitCylinder(points, axis) : fitCircle(points);
}

std::optional<Arc> arcThrough(const Lap& lap, std::span<const Lap::Station> stations, double slack) {
    const std::optional<Round> round = roundThrough(lap.along, stations);
    if (!round) {
        return std::nullopt;
    }
    const auto bearingOf = [&](const Lap::Station& station) { return round->outTo((station[0] + station[1]) * 0.5); };
    Arc arc{*round, 0};
    Vec3 before = bearingOf(stations.front());
    for (const Lap::Station& station : stations) {
        const Vec3 bearing = bearingOf(station);
        const double step = std::atan2(glm::dot(glm::cross(before, bearing), round->axis), glm::dot(before, bearing));
        if (!(strayOf(lap, *round, station) <= slack * round->radius + lap.rounding) || std::abs(step) > widestFacet) {
            return std::nullopt;
        }
        arc.sweep += step;
        before = bearing;
    }
    arc.sweep = std::abs(arc.sweep);
    return arc;
}

/// The circle of the whole lap, or else that of the longest stretch from its start, if that is plainly an arc.
std::optional<Arc> arcOf(const Lap& lap) {
    const std::span<const Lap::Station> all = lap.stations;
    if (all.size() < fewestStations) {
        return std::nullopt;
    }
    if (const auto whole = lap.closed ? arcThrough(lap, all, circleSlack) : std::nullopt) {
        return whole;
    }
    std::size_t first = lap.start;
    std::size_t last = lap.start;
    std::optional<Arc> best;
    const auto widenTo = [&](std::size_t from, std::size_t to) {
        const auto arc = to - from >= 3 ? arcThrough(lap, all.subspan(from, to - from), arcSlack) : std::nullopt;
        if (to - from == last - first || (to - from >= 3 && !arc)) {
            return false;
        }
        first = from;
        last = to;
        best = arc;
        return true;
    };
    for (std::size_t step = std::bit_floor(all.size()); step > 0;) {
        const bool widened =
            widenTo(first, std::min(last + step, all.size())) || widenTo(first - std::min(step, first), last);
        step = widened ? step : step / 2;
    }
    const auto endsBefore = [&](std::size_t next) {
        return next >= all.size() || next == 0 || next == all.size() - 1 || // what cuts it off may cut a facet short
               strayOf(lap, best->round, all[next]) > clearlyOff * best->round.radius;
    };
    const bool plain = last - first >= fewestStations && best->sweep >= leastSweep &&
                       (first == 0 || endsBefore(first - 1)) && endsBefore(last);
    return plain ? best : std::nullopt;
}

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
        if (flatness >= flattest) {
            for (const WayOut& way : waysOutOf(facets, item, plane)) {
                const Vec3 step = way.point - here.point;
                if (glm::length(step) > facets.rounding() &&
                    glm::dot(linear * step, linear * (here.point - from)) > 0) {
                    next = way;
                    flattest = flatness;
                }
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
