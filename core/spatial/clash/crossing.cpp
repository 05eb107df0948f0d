#include "core/spatial/clash/crossing.h"

#include "core/math/triangle_pair.h"

namespace lariat::relations {
namespace {

/// The primitives of a mesh that face, or as lines run, about as one of them does.
class Patch {
public:
    Patch(const MeshPair& pair, const PairedMesh& mesh, std::uint32_t item)
        : pair_(pair), mesh_(mesh), seed_(mesh.primitive(item)), normal_(seed_.normal()) {}

    [[nodiscard]] const Triangle& seed() const { return seed_; }
    [[nodiscard]] const Vec3& normal() const { return normal_; }

    [[nodiscard]] std::vector<Triangle> around(const Vec3& point, double slack) const {
        const Triangle dot{{point, point, point}};
        std::vector<Triangle> primitives;
        pair_.anyPrimitive(mesh_, pair_.intervalsOf(dot), slack, [&](std::uint32_t item) {
            const Triangle primitive = mesh_.primitive(item);
            if (holds(primitive) && closestPoints(dot, primitive, slack).length <= slack) {
                primitives.push_back(primitive);
            }
            return false;
        });
        return primitives;
    }

private:
    [[nodiscard]] bool holds(const Triangle& primitive) const {
        constexpr double leastCosine = 0.5;
        const Vec3 normal = primitive.normal();
        if (normal_ == Vec3(0.0)) {
            const auto directionOf = [](const Triangle& line) { return unitOr(line.longestEdge(), Vec3(0.0)); };
            return normal == Vec3(0.0) && std::abs(glm::dot(directionOf(primitive), directionOf(seed_))) >= leastCosine;
        }
        return glm::dot(normal, normal_) >= leastCosine;
    }

    const MeshPair& pair_;
    const PairedMesh& mesh_;
    Triangle seed_;
    Vec3 normal_;
};

/// Follows the contact from primitive to primitive as `a` slides.
bool staysInContact(const Patch& a, const Vec3& direction, const Patch& b, double length, double slack) {
    Triangle moving = a.seed();
    Triangle still = b.seed();
    double slid = lastContact(moving, direction, still, slack);
    while (slid >= 0 && slid <= length) {
        const Vec3 shift = direction * slid;
        const Gap parting = closestPoints(moving + shift, still);
        const std::vector<Triangle> others = b.around(parting.to, slack);
        const double before = slid;
        for (const Triangle& one : a.around(parting.from - shift, slack)) {
            for (const Triangle& other : others) {
                if (const double last = lastContact(one, direction, other, slack); last > slid) {
                    slid = last;
                    moving = one;
                    still = other;
                }
            }
        }
        if (slid == before) {
            return false;
        }
    }
    return slid > length;
}

} // namespace

bool passesThrough(const MeshPair& pair, std::uint32_t itemOfA, std::uint32_t itemOfB, double depth, double slack) {
    const Patch a(pair, pair.a(), itemOfA);
    const Patch b(pair, pair.b(), itemOfB);
    const bool faceOfA = a.normal() != Vec3(0.0);
    const Vec3 up = faceOfA ? a.normal() : b.normal();
    const Patch& other = faceOfA ? b : a;
    if (up == Vec3(0.0)) {
        return false;
    }
    const auto holdsBothWays = [&](const Vec3& direction) {
        return staysInContact(a, direction, b, depth, slack) && staysInContact(a, -direction, b, depth, slack);
    };
    if (!holdsBothWays(up) || (other.normal() != Vec3(0.0) && !holdsBothWays(other.normal()))) {
        return false;
    }
    // The faces and corners of a cube. Any way out is within 37 degrees of one, where it is a quarter longer at most.
    const Vec3 along = unitOr(unitCross(up, other.normal()), perpendicularTo(up));
    const Mat3 cube(up, along, glm::cross(up, along));
    const std::array<Vec3, 6> ways{{{0, 1, 0}, {0, 0, 1}, {1, 1, 1}, {1, 1, -1}, {1, -1, 1}, {1, -1, -1}}};
    return std::ranges::all_of(ways, [&](const Vec3& way) { return holdsBothWays(glm::normalize(cube * way)); });
}

} // namespace lariat::relations
