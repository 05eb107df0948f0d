#include "core/relations/passage.h"

namespace lariat::relations {
namespace {

/// The primitives of a body that face, or as lines run, about as one of them does.
class Patch {
public:
    Patch(const Pairing& pair, const Body& body, std::uint32_t item)
        : pair_(pair), body_(body), seed_(body.primitive(item)), normal_(normalOf(seed_)) {}

    [[nodiscard]] const Simplex& seed() const { return seed_; }
    [[nodiscard]] const Vec3& normal() const { return normal_; }

    [[nodiscard]] std::vector<Simplex> around(const Vec3& point, double slack) const {
        const Simplex spot{point, point, point};
        std::vector<Simplex> primitives;
        pair_.anyPrimitive(body_, pair_.shadowOf(spot), slack, [&](std::uint32_t item) {
            const Simplex primitive = body_.primitive(item);
            if (holds(primitive) && nearestPoints(spot, primitive, slack).length <= slack) {
                primitives.push_back(primitive);
            }
            return false;
        });
        return primitives;
    }

private:
    [[nodiscard]] bool holds(const Simplex& primitive) const {
        constexpr double leastCosine = 0.5;
        const Vec3 normal = normalOf(primitive);
        if (normal_ == Vec3(0.0)) {
            return normal == Vec3(0.0) && std::abs(glm::dot(lengthwise(primitive), lengthwise(seed_))) >= leastCosine;
        }
        return glm::dot(normal, normal_) >= leastCosine;
    }

    const Pairing& pair_;
    const Body& body_;
    Simplex seed_;
    Vec3 normal_;
};

/// Follows the contact from primitive to primitive as `a` slides.
bool staysInContact(const Patch& a, const Vec3& direction, const Patch& b, double length, double slack) {
    Simplex moving = a.seed();
    Simplex still = b.seed();
    double slid = lastContact(moving, direction, still, slack);
    while (slid >= 0 && slid <= length) {
        const Vec3 shift = direction * slid;
        const Gap parting = nearestPoints({moving[0] + shift, moving[1] + shift, moving[2] + shift}, still);
        const std::vector<Simplex> others = b.around(parting.to, slack);
        const double before = slid;
        for (const Simplex& one : a.around(parting.from - shift, slack)) {
            for (const Simplex& other : others) {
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

bool passesThrough(const Pairing& pair, std::uint32_t itemOfA, std::uint32_t itemOfB, double depth, double slack) {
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
    const Vec3 along = unitOr(across(up, other.normal()), perpendicularTo(up));
    const Mat3 cube(up, along, glm::cross(up, along));
    const std::array<Vec3, 6> ways{{{0, 1, 0}, {0, 0, 1}, {1, 1, 1}, {1, 1, -1}, {1, -1, 1}, {1, -1, -1}}};
    return std::ranges::all_of(ways, [&](const Vec3& way) { return holdsBothWays(glm::normalize(cube * way)); });
}

} // namespace lariat::relations
