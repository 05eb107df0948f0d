#include "core/relations/simplex.h"

namespace lariat::relations {
namespace {

Vec3 edgeOf(const Simplex& simplex, int i) {
    return simplex[(i + 1) % 3] - simplex[i];
}

bool liesOver(const Simplex& face, const Vec3& normal, const Vec3& point) {
    const auto within = [&](int i) { return glm::dot(glm::cross(edgeOf(face, i), point - face[i]), normal) >= 0; };
    return within(0) && within(1) && within(2);
}

/// The answer, if the plane of `face` alone decides it: `other` is beyond the limit, nearest to a point within the
/// face, or pierces it.
std::optional<Gap> nearestOnFace(const Simplex& other, const Simplex& face, double limit) {
    const Vec3 normal = normalOf(face);
    if (normal == Vec3(0.0)) {
        return std::nullopt;
    }
    const auto heightOf = [&](int i) { return glm::dot(other[i] - face[0], normal); };
    const std::array heights{heightOf(0), heightOf(1), heightOf(2)};
    const auto [lowest, highest] = std::ranges::minmax_element(heights);
    if (*lowest >= 0 || *highest <= 0) {
        const auto nearest = *lowest >= 0 ? lowest : highest;
        const Vec3& corner = other[nearest - heights.begin()];
        if (std::abs(*nearest) > limit || liesOver(face, normal, corner)) {
            return Gap{std::abs(*nearest), corner, corner - normal * *nearest};
        }
        return std::nullopt;
    }
    for (int i = 0; i < 3; ++i) {
        const double next = heights[(i + 1) % 3];
        if ((heights[i] < 0) != (next < 0)) {
            const Vec3 crossing = other[i] + edgeOf(other, i) * (heights[i] / (heights[i] - next));
            if (liesOver(face, normal, crossing)) {
                return Gap{0, crossing, crossing};
            }
        }
    }
    return std::nullopt;
}

double fractionOf(double part, double whole) {
    return whole > 0 ? std::clamp(part / whole, 0.0, 1.0) : 0.0;
}

/// Of the segments from `a` along `u` and from `b` along `v`.
std::pair<Vec3, Vec3> nearestOnSegments(const Vec3& a, const Vec3& u, const Vec3& b, const Vec3& v) {
    const Vec3 normal = glm::cross(u, v);
    const double first = fractionOf(glm::dot(glm::cross(b - a, v), normal), glm::dot(normal, normal));
    const Vec3 onB = b + v * fractionOf(glm::dot(a + u * first - b, v), glm::dot(v, v));
    return {a + u * fractionOf(glm::dot(onB - a, u), glm::dot(u, u)), onB};
}

/// Calls `visit` with the directions in which the two could be apart, until it returns false. One must have area.
template <class Visit>
void forEachAxis(const Simplex& a, const Simplex& b, const Visit& visit) {
    const auto offer = [&](const Vec3& axis) { return axis == Vec3(0.0) || visit(axis); };
    const Vec3 normalA = normalOf(a);
    const Vec3 normalB = normalOf(b);
    if (!offer(normalA) || !offer(normalB)) {
        return;
    }
    for (int pair = 0; pair < 9; ++pair) {
        if (!offer(across(edgeOf(a, pair / 3), edgeOf(b, pair % 3)))) {
            return;
        }
    }
    const Vec3 normal = normalA == Vec3(0.0) ? normalB : normalA; // for those that lie in one plane
    for (int i = 0; i < 3; ++i) {
        if (!offer(across(normal, edgeOf(a, i))) || !offer(across(normal, edgeOf(b, i)))) {
            return;
        }
    }
}

bool eitherHasArea(const Simplex& a, const Simplex& b) {
    return normalOf(a) != Vec3(0.0) || normalOf(b) != Vec3(0.0);
}

} // namespace

Vec3 lengthwise(const Simplex& simplex) {
    const auto squared = [](const Vec3& edge) { return glm::dot(edge, edge); };
    return unitOr(std::ranges::max({edgeOf(simplex, 0), edgeOf(simplex, 1), edgeOf(simplex, 2)}, {}, squared),
                  Vec3(0.0));
}

Gap nearestPoints(const Simplex& a, const Simplex& b, double limit) {
    if (const auto gap = nearestOnFace(a, b, limit)) {
        return *gap;
    }
    if (const auto gap = nearestOnFace(b, a, limit)) {
        return {gap->length, gap->to, gap->from};
    }
    Gap best;
    double leastSquared = infinity;
    for (int pair = 0; pair < 9; ++pair) {
        const auto [from, to] = nearestOnSegments(a[pair / 3], edgeOf(a, pair / 3), b[pair % 3], edgeOf(b, pair % 3));
        const Vec3 way = to - from;
        const double squared = glm::dot(way, way);
        if (squared < leastSquared) {
            leastSquared = squared;
            best = {std::sqrt(squared), from, to};
            // No two points are nearer than the room between the simplices along any one direction.
            const double roomTimesLength = extentAlong(b, way).low - extentAlong(a, way).high;
            if (roomTimesLength >= squared * (1 - 1e-12) || roomTimesLength > limit * best.length) {
                break;
            }
        }
    }
    return best;
}

double depthOfCrossing(const Simplex& a, const Simplex& b, double least) {
    double depth = infinity;
    forEachAxis(a, b, [&](const Vec3& axis) {
        depth = std::min(depth, -roomBetween(extentAlong(a, axis), extentAlong(b, axis)));
        return depth >= least;
    });
    return depth <= 0 || eitherHasArea(a, b) ? depth : 0;
}

double lastContact(const Simplex& a, const Vec3& direction, const Simplex& b, double slack) {
    if (!eitherHasArea(a, b)) {
        return -1;
    }
    Ray slide{Vec3(0.0), direction};
    forEachAxis(a, b, [&](const Vec3& axis) {
        const Interval moving = extentAlong(a, axis);
        const Interval still = extentAlong(b, axis);
        slide.clip({axis, moving.high - still.low + slack});
        slide.clip({-axis, still.high - moving.low + slack});
        return slide.start <= slide.end;
    });
    return slide.start <= slide.end ? slide.end : -1;
}

} // namespace lariat::relations
