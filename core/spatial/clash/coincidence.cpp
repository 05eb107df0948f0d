// Surfaces that lie on each other and face the same way, as those of duplicates and of flush walls do.

#include "core/spatial/clash/narrow_phase.h"

#include <numbers>

namespace lariat::relations {
namespace {

/// Out of the solid that a triangle bounds, or else to its front. Zero if it only repeats another.
Vec3 outwardFrom(const PairedMesh& mesh, std::uint32_t item, const Vec3& normal) {
    const SolidInfo& solid = mesh.geometry().solid();
    const int sign = solid.exists() ? solid.signs[item] : 0;
    if (sign == 0 && solid.repeats) {
        return Vec3(0.0);
    }
    return (sign < 0) != mesh.place().mirrors() ? -normal : normal;
}

bool aboutParallel(const Vec3& a, const Vec3& b) {
    const double product = glm::dot(a, b);
    return product * product > 0.9999 * glm::dot(a, a) * glm::dot(b, b);
}

/// The part of `face` that is within `tolerance` of `other`, if that has an area.
std::optional<ConvexPolygon> partLyingOn(const Triangle& face, const Triangle& other, const Vec3& normal,
                                         double tolerance) {
    ConvexPolygon part(face);
    for (int i = 0; i < 3; ++i) {
        const Vec3 inward = glm::normalize(glm::cross(normal, other.edge(i)));
        if (!part.clip(Plane::through(other[i], inward))) {
            return std::nullopt;
        }
    }
    const double level = glm::dot(normal, other[0]);
    const auto isNear = [&](const Vec3& corner) { return std::abs(glm::dot(normal, corner) - level) <= tolerance; };
    return part.corners().size() > 2 && std::ranges::all_of(part.corners(), isNear) ? std::optional(part)
                                                                                    : std::nullopt;
}

class CoincidenceSearch {
public:
    CoincidenceSearch(const MeshPair& pair, double width, double tolerance)
        : pair_(pair), width_(width), tolerance_(tolerance) {}

    [[nodiscard]] std::optional<Vec3> placeOn(std::uint32_t first, std::uint32_t second) const {
        const Triangle a = pair_.a().primitive(first);
        const Triangle b = pair_.b().primitive(second);
        const Vec3 acrossA = a.scaledNormal();
        const Vec3 acrossB = b.scaledNormal();
        if (!aboutParallel(acrossA, acrossB)) {
            return std::nullopt;
        }
        const Vec3 normal = glm::normalize(acrossB);
        const std::optional<ConvexPolygon> shared = partLyingOn(a, b, normal, tolerance_);
        if (!shared) {
            return std::nullopt;
        }
        const Vec3 outward = outwardFrom(pair_.b(), second, normal);
        if (glm::dot(outwardFrom(pair_.a(), first, acrossA), outward) <= 0) {
            return std::nullopt;
        }
        const Vec3 middle = centroidOf(shared->corners());
        return goesOnAround(middle, outward) ? std::optional(middle) : std::nullopt;
    }

private:
    /// Whether both surfaces hold a circle of the width about a point, however finely they are divided there.
    [[nodiscard]] bool goesOnAround(const Vec3& point, const Vec3& outward) const {
        const Vec3 along = perpendicularTo(outward);
        // The end of a shaft lies on the slivers by which the flush end of its bore stands out.
        const double radius = (width_ + bulgeOf(pair_.a()) + bulgeOf(pair_.b())) / 2 + 2 * tolerance_;
        return std::ranges::all_of(std::array{0, 4, 2, 6, 1, 5, 3, 7}, [&](int eighth) {
            const double angle = eighth * std::numbers::pi / 4;
            const Vec3 way = along * std::cos(angle) + glm::cross(outward, along) * std::sin(angle);
            const Vec3 probe = point + way * radius;
            return holds(pair_.a(), probe, outward) && holds(pair_.b(), probe, outward);
        });
    }

    /// Whether a triangle that faces about that way lies over or under the point, as near as a curve explains.
    [[nodiscard]] bool holds(const PairedMesh& mesh, const Vec3& point, const Vec3& outward) const {
        const double reach = tolerance_ + std::min(width_, 1e-3) / 4;
        const Ray ray{point, outward, -reach, reach};
        return pair_.anyPrimitive(mesh, pair_.intervalsOf({{point, point, point}}), reach, [&](std::uint32_t item) {
            const Triangle primitive = mesh.primitive(item);
            return intersect(ray, primitive) && glm::dot(outwardFrom(mesh, item, primitive.normal()), outward) > 0.5;
        });
    }

    const MeshPair& pair_;
    double width_;
    double tolerance_;
};

} // namespace

std::optional<Vec3> findCoincidence(const MeshPair& pair, double width, double tolerance) {
    const CoincidenceSearch search(pair, width, tolerance);
    std::optional<Vec3> place;
    pair.anyPair(tolerance, [&](std::uint32_t first, std::uint32_t second) {
        place = search.placeOn(first, second);
        return place.has_value();
    });
    return place;
}

bool anyFacesCoincide(const MeshPair& pair, double tolerance) {
    return pair.anyPair(tolerance, [&](std::uint32_t first, std::uint32_t second) {
        const Triangle a = pair.a().primitive(first);
        const Triangle b = pair.b().primitive(second);
        if (!aboutParallel(a.scaledNormal(), b.scaledNormal())) {
            return false;
        }
        const std::optional<ConvexPolygon> shared = partLyingOn(a, b, b.normal(), tolerance);
        if (!shared) {
            return false;
        }
        // Faces that only share an edge leave a sliver, whose middle is on that edge.
        const Vec3 middle = centroidOf(shared->corners());
        return std::ranges::all_of(std::array{0, 1, 2}, [&](int i) {
            return glm::length(glm::cross(b.edge(i), middle - b[i])) > tolerance * glm::length(b.edge(i));
        });
    });
}

} // namespace lariat::relations
