#include "core/io/import/ifc/alignments/route.h"

#include "core/io/import/text.h"

#include <numeric>

namespace lariat::ifc {
namespace {

/// An alignment ends with a segment of no length, which only marks its end.
void dropMarks(std::vector<Segment>& segments) {
    std::erase_if(segments, [](const Segment& segment) { return !(segment.length > 0); });
    if (segments.empty()) {
        throw Error(Text::tr("a curve has no length"));
    }
}

/// Halves the stretches of a route until their chords follow it.
struct Subdivision {
    const Route& route;
    double reach;
    ShapeContext& shaping;
    std::vector<double> stations;

    void extendTo(double end, int halvings) {
        constexpr int mostHalvings = 16;
        constexpr std::size_t pointsPerTrial = 64; // what its time is worth
        shaping.spend(pointsPerTrial);
        const double start = stations.back();
        const double inset = (end - start) * 1e-6; // to stay clear of a kink
        const Affine first = route.at(start + inset).frame();
        const Affine last = route.at(end - inset).frame();
        const auto straysAt = [&](double share) {
            const Affine frame = route.at(std::lerp(start + inset, end - inset, share)).frame();
            const Mat3 askew = frame.linear - (first.linear * (1 - share) + last.linear * share);
            const double twist = glm::distance(first.linear[2], last.linear[2]) / 4; // a warped quad is two triangles
            return glm::distance(frame.translation, glm::mix(first.translation, last.translation, share)) +
                       reach * (glm::length(askew[1]) + twist) >
                   shaping.deflection();
        };
        const bool sharp =
            angleBetween(first.linear[0], last.linear[0]) > glm::radians(15.0) && end - start > shaping.deflection();
        if (halvings < mostHalvings && (sharp || straysAt(0.5) || straysAt(0.25) || straysAt(0.75))) {
            extendTo(std::midpoint(start, end), halvings + 1);
            extendTo(end, halvings + 1);
        } else {
            stations.push_back(end);
        }
    }
};

} // namespace

Affine Pose::frame() const {
    const Vec3 left = unitOr(glm::cross(unitAxis(2), tangent), unitAxis(1));
    const Vec3 up = glm::cross(tangent, left) * std::cos(roll) + left * std::sin(roll);
    return {{tangent, glm::cross(up, tangent), up}, point};
}

Route Route::inPlan(std::vector<Segment> segments) {
    dropMarks(segments);
    std::vector<double> breaks{0};
    for (const Segment& segment : segments) {
        breaks.push_back(breaks.back() + segment.length);
    }
    return {breaks, [breaks, segments = std::move(segments)](double distance) {
                const std::size_t i = pieceAt(std::span(breaks).first(segments.size()), distance);
                const Bearing here = segments[i].at(distance - breaks[i]);
                return Pose{{here.point, 0}, {std::cos(here.angle), std::sin(here.angle), 0}};
            }};
}

Route Route::along(Polyline curve, const ShapeContext& shaping) {
    dropRepeats(curve.points, shaping.tolerance());
    if (curve.points.size() < 2) {
        throw Error(Text::tr("a curve has no length"));
    }
    std::vector<double> breaks{0};
    for (std::size_t i = 1; i < curve.points.size(); ++i) {
        breaks.push_back(breaks.back() + glm::distance(curve.points[i - 1], curve.points[i]));
    }
    return {breaks, [breaks, points = std::move(curve.points)](double distance) {
                const std::size_t i = pieceAt(std::span(breaks).first(points.size() - 1), distance);
                const Vec3 tangent = glm::normalize(points[i + 1] - points[i]);
                return Pose{points[i] + tangent * (distance - breaks[i]), tangent};
            }};
}

Route Route::graded(std::vector<Segment> profile) const {
    dropMarks(profile);
    std::vector<double> starts;
    starts.reserve(profile.size());
    for (const Segment& segment : profile) {
        starts.push_back(segment.start.point.x);
    }
    const double from = std::max(breaks.front(), starts.front());
    const double to = std::min(breaks.back(), profile.back().at(profile.back().length).point.x);
    if (!(from < to) || !std::ranges::is_sorted(starts)) {
        throw Error(Text::tr("the heights of an alignment do not lie along its plan"));
    }
    Route result{{from, to}, [plan = at, starts, profile = std::move(profile)](double distance) {
                     const Bearing rise = profile[pieceAt(starts, distance)].atX(distance);
                     Pose pose = plan(distance);
                     pose.point.z = rise.point.y;
                     pose.tangent = pose.tangent * std::cos(rise.angle) + unitAxis(2) * std::sin(rise.angle);
                     return pose;
                 }};
    result.addBreaks(breaks);
    result.addBreaks(starts);
    return result;
}

void Route::addBreaks(std::span<const double> distances) {
    const double from = breaks.front();
    const double to = breaks.back();
    std::ranges::copy_if(distances, std::back_inserter(breaks), [&](double d) { return d > from && d < to; });
    std::ranges::sort(breaks);
}

std::vector<double> Route::stations(double from, double to, double reach, ShapeContext& shaping) const {
    if (!inRange({from, to, 0})) {
        throw badCoordinate();
    }
    const double least = shaping.fromMetres(1e-4); // the plan's breaks and the profile's are rounded apart
    Subdivision chords{*this, reach, shaping, {from}};
    for (auto next = std::ranges::upper_bound(breaks, from); next != breaks.end() && *next < to - least; ++next) {
        if (*next > chords.stations.back() + least) {
            chords.extendTo(*next, 0);
        }
    }
    chords.extendTo(to, 0);
    return std::move(chords.stations);
}

Polyline Route::traced(double from, double to, ShapeContext& shaping) const {
    Polyline line{{}, stations(from, to, 0, shaping), at(from + (to - from) * 1e-9).tangent, at(to).tangent};
    for (const double distance : line.parameters) {
        line.points.push_back(at(distance).point);
    }
    if (!std::ranges::all_of(line.points, inRange)) {
        throw badCoordinate();
    }
    return line;
}

std::size_t pieceAt(std::span<const double> starts, double distance) {
    return static_cast<std::size_t>(
        std::max<std::ptrdiff_t>(std::ranges::lower_bound(starts, distance) - starts.begin(), 1) - 1);
}

bool isParameter(const Value& measure) {
    return isKeyword(measure.type(), "ifcparametervalue");
}

} // namespace lariat::ifc
