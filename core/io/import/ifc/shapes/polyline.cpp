#include "core/io/import/ifc/shapes/polyline.h"

#include <numbers>
#include <numeric>

namespace lariat::ifc {

Polyline Polyline::through(std::vector<Vec3> points) {
    if (points.size() < 2) {
        throw Error(Text::tr("a curve has fewer than two points"));
    }
    std::vector<double> parameters(points.size());
    std::iota(parameters.begin(), parameters.end(), 0.0);
    return {std::move(points), std::move(parameters)};
}

double Polyline::length() const {
    double sum = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
        sum += glm::distance(points[i - 1], points[i]);
    }
    return sum;
}

Vec3 Polyline::at(double parameter) const {
    const std::size_t i =
        std::lower_bound(parameters.begin() + 1, parameters.end() - 1, parameter) - parameters.begin();
    const double step = parameters[i] - parameters[i - 1];
    return glm::mix(points[i - 1], points[i], step > 0 ? (parameter - parameters[i - 1]) / step : 0);
}

double Polyline::parameterNear(const Vec3& point) const {
    double nearest = infinity;
    double parameter = parameters.front();
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Vec3 chord = points[i] - points[i - 1];
        const double squared = glm::dot(chord, chord);
        const double share = squared > 0 ? std::clamp(glm::dot(point - points[i - 1], chord) / squared, 0.0, 1.0) : 0;
        if (const double distance = glm::distance(point, points[i - 1] + chord * share); distance < nearest) {
            nearest = distance;
            parameter = std::lerp(parameters[i - 1], parameters[i], share);
        }
    }
    return parameter;
}

Polyline Polyline::part(double from, double to) const {
    from = std::clamp(from, parameters.front(), parameters.back());
    to = std::clamp(to, from, parameters.back());
    Polyline result;
    const auto addAt = [&](double parameter) {
        result.points.push_back(at(parameter));
        result.parameters.push_back(parameter - from);
    };
    addAt(from);
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (parameters[i] > from && parameters[i] < to) {
            result.points.push_back(points[i]);
            result.parameters.push_back(parameters[i] - from);
        }
    }
    addAt(to);
    result.startTangent = from == parameters.front() ? startTangent : Vec3(0);
    result.endTangent = to == parameters.back() ? endTangent : Vec3(0);
    return result;
}

void Polyline::reverse() {
    std::ranges::reverse(points);
    std::ranges::reverse(parameters);
    std::ranges::transform(parameters, parameters.begin(), [last = parameters.front()](double t) { return last - t; });
    startTangent = -std::exchange(endTangent, -startTangent);
}

void Polyline::append(const Polyline& next, double tolerance) {
    if (points.empty()) {
        startTangent = next.startTangent;
    }
    const double shift = (points.empty() ? 0 : parameters.back()) - next.parameters.front();
    const bool joined = !points.empty() && glm::distance(points.back(), next.points.front()) <= tolerance;
    for (std::size_t i = joined ? 1 : 0; i < next.points.size(); ++i) {
        points.push_back(next.points[i]);
        parameters.push_back(next.parameters[i] + shift);
    }
    endTangent = next.endTangent;
}

Polyline arcOf(const Affine& frame, double from, double sweep, ShapeContext& shaping) {
    const std::size_t chords =
        shaping.chords(std::max(glm::length(frame.linear[0]), glm::length(frame.linear[1])), sweep);
    shaping.spend(chords);
    Polyline arc;
    for (std::size_t i = 0; i <= chords; ++i) {
        const double turned = sweep * static_cast<double>(i) / static_cast<double>(chords);
        arc.points.push_back(frame * Vec3(std::cos(from + turned), std::sin(from + turned), 0));
        arc.parameters.push_back(std::abs(turned) / shaping.radians(1));
    }
    const auto tangentAt = [&](double angle) {
        return unitOr(frame.linear * Vec3(-std::sin(angle), std::cos(angle), 0) * sweep, Vec3(0));
    };
    arc.startTangent = tangentAt(from);
    arc.endTangent = tangentAt(from + sweep);
    return arc;
}

Polyline arcThrough(const Vec3& a, const Vec3& b, const Vec3& c, ShapeContext& shaping) {
    const Vec3 u = b - a;
    const Vec3 v = c - a;
    const Vec3 normal = glm::cross(u, v);
    if (glm::length(normal) <= 1e-7 * glm::length(u) * glm::length(v)) {
        return Polyline::through({a, b, c});
    }
    const Vec3 toCentre = glm::cross(v * glm::dot(u, u) - u * glm::dot(v, v), normal) / (2 * glm::dot(normal, normal));
    const Vec3 up = glm::normalize(normal);
    const Affine frame{Mat3(-toCentre, glm::cross(toCentre, up), up), a + toCentre};
    Polyline arc = arcOf(frame, 0, 2 * angleBetween(u, c - b), shaping);
    arc.points.front() = a;
    arc.points.back() = c;
    return arc;
}

std::vector<Vec3> rounded(std::span<const Corner> corners, bool closed, ShapeContext& shaping) {
    const std::size_t count = corners.size();
    const auto side = [&](std::size_t from) { return corners[(from + 1) % count].point - corners[from % count].point; };
    std::vector<double> turns(count);
    std::vector<double> setbacks(count); // how far before and after each corner its arc ends
    for (std::size_t i = closed ? 0 : 1; i + (closed ? 0 : 1) < count; ++i) {
        turns[i] = angleBetween(side(i + count - 1), side(i));
        const bool bends = turns[i] > 1e-6 && turns[i] < std::numbers::pi - 1e-6;
        setbacks[i] = bends && corners[i].radius > 0 ? corners[i].radius * std::tan(turns[i] / 2) : 0;
    }
    const auto roomOn = [&](std::size_t from) {
        return glm::length(side(from)) / (setbacks[from % count] + setbacks[(from + 1) % count]);
    };

    std::vector<Vec3> points;
    for (std::size_t i = 0; i < count; ++i) {
        if (setbacks[i] == 0) {
            points.push_back(corners[i].point);
            continue;
        }
        const double share = std::min({1.0, roomOn(i + count - 1), roomOn(i)});
        const double radius = corners[i].radius * share;
        const Vec3 in = glm::normalize(side(i + count - 1));
        const Vec3 inward = glm::normalize(glm::cross(glm::cross(in, side(i)), in));
        const Affine frame{Mat3(-inward * radius, in * radius, Vec3(0)),
                           corners[i].point - in * (setbacks[i] * share) + inward * radius};
        std::ranges::copy(arcOf(frame, 0, turns[i], shaping).points, std::back_inserter(points));
    }
    dropRepeats(points, shaping.tolerance());
    return points;
}

std::vector<Vec3> offset(std::vector<Vec3> points, double distance, const Vec3& up) {
    dropRepeats(points, std::abs(distance) * 1e-6);
    const std::size_t last = points.size() - 1;
    if (points.size() < 2) {
        throw Error(Text::tr("a curve has no length"));
    }
    const bool closed = glm::distance(points.front(), points.back()) <= std::abs(distance) * 1e-6;
    const auto leftOf = [&](std::size_t from) {
        return unitOr(glm::cross(up, points[from + 1] - points[from]), Vec3(0));
    };
    std::vector<Vec3> parallel;
    for (std::size_t i = 0; i <= last; ++i) {
        const Vec3 before = leftOf(i > 0 ? i - 1 : (closed ? last - 1 : 0));
        const Vec3 after = leftOf(i < last ? i : (closed ? 0 : last - 1));
        parallel.push_back(points[i] + (before + after) * (distance / std::max(1 + glm::dot(before, after), 0.01)));
    }
    return parallel;
}

void dropRepeats(std::vector<Vec3>& points, double tolerance) {
    const auto same = [&](const Vec3& a, const Vec3& b) { return glm::dot(a - b, a - b) <= tolerance * tolerance; };
    points.erase(std::unique(points.begin(), points.end(), same), points.end());
}

double angleBetween(const Vec3& a, const Vec3& b) {
    return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b));
}

} // namespace lariat::ifc
