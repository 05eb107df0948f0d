#include "core/math/triangle_pair.h"

namespace lariat {
namespace {

bool liesOver(const Triangle& face, const Vec3& normal, const Vec3& point) {
    const auto within = [&](int i) { return glm::dot(glm::cross(face.edge(i), point - face[i]), normal) >= 0; };
    return within(0) && within(1) && within(2);
}

/// The answer, if the plane of `face` alone decides it: `other` is beyond the limit, nearest to a point within the
/// face, or pierces it.
std::optional<Gap> closestOnFace(const Triangle& other, const Triangle& face, double limit) {
    const Vec3 normal = face.normal();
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
            const Vec3 crossing = other[i] + other.edge(i) * (heights[i] / (heights[i] - next));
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
std::pair<Vec3, Vec3> closestOnSegments(const Vec3& a, const Vec3& u, const Vec3& b, const Vec3& v) {
    const Vec3 normal = glm::cross(u, v);
    const double first = fractionOf(glm::dot(glm::cross(b - a, v), normal), glm::dot(normal, normal));
    const Vec3 onB = b + v * fractionOf(glm::dot(a + u * first - b, v), glm::dot(v, v));
    return {a + u * fractionOf(glm::dot(onB - a, u), glm::dot(u, u)), onB};
}

/// Calls `visit` with the directions in which the two could be apart, until it returns false. One must have area.
template <class Visit>
void forEachAxis(const Triangle& a, const Triangle& b, const Visit& visit) {
    const auto offer = [&](const Vec3& axis) { return axis == Vec3(0.0) || visit(axis); };
    const Vec3 normalA = a.normal();
    const Vec3 normalB = b.normal();
    if (!offer(normalA) || !offer(normalB)) {
        return;
    }
    for (int pair = 0; pair < 9; ++pair) {
        if (!offer(unitCross(a.edge(pair / 3), b.edge(pair % 3)))) {
            return;
        }
    }
    const Vec3 normal = normalA == Vec3(0.0) ? normalB : normalA; // for those that lie in one plane
    for (int i = 0; i < 3; ++i) {
        if (!offer(unitCross(normal, a.edge(i))) || !offer(unitCross(normal, b.edge(i)))) {
            return;
        }
    }
}

bool eitherHasArea(const Triangle& a, const Triangle& b) {
    return a.normal() != Vec3(0.0) || b.normal() != Vec3(0.0);
}

} // namespace

Gap closestPoints(const Triangle& a, const Triangle& b, double limit) {
    if (const auto gap = closestOnFace(a, b, limit)) {
        return *gap;
    }
    if (const auto gap = closestOnFace(b, a, limit)) {
        return {gap->length, gap->to, gap->from};
    }
    Gap best;
    double leastSquared = infinity;
    for (int pair = 0; pair < 9; ++pair) {
        const auto [from, to] = closestOnSegments(a[pair / 3], a.edge(pair / 3), b[pair % 3], b.edge(pair % 3));
        const Vec3 way = to - from;
        const double squared = glm::dot(way, way);
        if (squared < leastSquared) {
            leastSquared = squared;
            best = {std::sqrt(squared), from, to};
            // No two points are nearer than the room between the triangles along any one direction.
            const double roomTimesLength = b.along(way).low - a.along(way).high;
            if (roomTimesLength >= squared * (1 - 1e-12) || roomTimesLength > limit * best.length) {
                break;
            }
        }
    }
    return best;
}

double penetrationDepth(const Triangle& a, const Triangle& b, double least) {
    double depth = infinity;
    forEachAxis(a, b, [&](const Vec3& axis) {
        depth = std::min(depth, -separation(a.along(axis), b.along(axis)));
        return depth >= least;
    });
    return depth <= 0 || eitherHasArea(a, b) ? depth : 0;
}

double lastContact(const Triangle& a, const Vec3& direction, const Triangle& b, double slack, double least) {
    Ray slide{Vec3(0.0), direction, least};
    forEachAxis(a, b, [&](const Vec3& axis) {
        const Interval moving = a.along(axis);
        const Interval still = b.along(axis);
        slide.clip({axis, moving.high - still.low + slack});
        slide.clip({-axis, still.high - moving.low + slack});
        return slide.start <= slide.end;
    });
    return slide.start <= slide.end && eitherHasArea(a, b) ? slide.end : -1;
}

} // namespace lariat
