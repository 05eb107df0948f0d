#include "core/spatial/clash/sliding.h"

#include "core/math/triangle_pair.h"

#include <ranges>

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
                const double last = lastContact(one, direction, other, slack, slid);
                if (last > length) {
                    return true;
                }
                if (last > slid) {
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

/// Both faces' normals, and the faces and corners of a cube. Any way out is within 37 degrees of one, where it is a
/// quarter longer at most. One that is zero is none.
std::array<Vec3, 8> waysOut(const Vec3& up, const Vec3& other) {
    const Vec3 along = unitOr(unitCross(up, other), perpendicularTo(up));
    const Mat3 cube(up, along, glm::cross(up, along));
    const auto corner = [&](double y, double z) { return glm::normalize(cube * Vec3(1, y, z)); };
    return {up, other, cube[1], cube[2], corner(1, 1), corner(1, -1), corner(-1, 1), corner(-1, -1)};
}

bool shareACorner(const Triangle& a, const Triangle& b) {
    return std::ranges::any_of(std::array{0, 1, 2},
                               [&](int i) { return a[i] == b[0] || a[i] == b[1] || a[i] == b[2]; });
}

} // namespace

bool Sliding::passesThrough(std::uint32_t itemOfA, std::uint32_t itemOfB, double depth, double slack) {
    const Patch a(pair_, pair_.a(), itemOfA);
    const Patch b(pair_, pair_.b(), itemOfB);
    const bool faceOfA = a.normal() != Vec3(0.0);
    const Vec3 up = faceOfA ? a.normal() : b.normal();
    if (up == Vec3(0.0)) {
        return false;
    }
    // Neighbours on the same two flat faces have the same patches and the same ways out.
    const auto isAlike = [&](const Freed& other) {
        return other.depth <= depth && glm::dot(other.normals[0], a.normal()) > 1 - 1e-9 &&
               glm::dot(other.normals[1], b.normal()) > 1 - 1e-9 && shareACorner(other.seeds[0], a.seed()) &&
               shareACorner(other.seeds[1], b.seed());
    };
    const std::array<Vec3, 8> ways = waysOut(up, faceOfA ? b.normal() : Vec3(0.0));
    const auto frees = [&](std::size_t turn) {
        const std::size_t number = turn == 0 ? lastWayOut_ : turn - (turn <= lastWayOut_ ? 1 : 0);
        const Vec3 way = number % 2 == 0 ? ways.at(number / 2) : -ways.at(number / 2);
        if (way == Vec3(0.0) || staysInContact(a, way, b, depth, slack)) {
            return false;
        }
        lastWayOut_ = number;
        return true;
    };
    if (std::ranges::none_of(freed_, isAlike) &&
        std::ranges::none_of(std::views::iota(std::size_t{0}, 2 * ways.size()), frees)) {
        return true;
    }
    constexpr std::size_t mostRemembered = 64;
    freed_.push_front({{a.seed(), b.seed()}, {a.normal(), b.normal()}, depth});
    freed_.resize(std::min(freed_.size(), mostRemembered));
    return false;
}

} // namespace lariat::relations
