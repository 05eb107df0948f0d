#include "core/spatial/snap/arcs.h"

#include <algorithm>
#include <bit>

namespace lariat {
namespace {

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

} // namespace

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

} // namespace lariat
