#include "core/mesh/simplify/collapsible.h"

namespace lariat::simplify {
namespace {

using Wing = Collapsible::Wing;
using Look = Collapsible::Look;

/// An open border may meet another mesh, and a crack between them shows more than a dent.
constexpr double borderWeight = 4;
/// Of a normal's turn in radians, times the width of what it shades.
constexpr double shadingWeight = 0.25;
constexpr double leastTurnCosine = 0.25;

/// The triangles of one wedge after the move, and the point on them that is nearest to the spot.
struct Wedge {
    const Wing* wing;
    Vec3 weights;
    double squaredDistance;
    double area;
};

/// How what was seen at the spot differs from what would be seen there.
double changeOfLook(const Collapsible& mesh, const Wedge& wedge, const Look& moved) {
    const MeshData& data = mesh.mesh();
    const std::uint32_t corner = wedge.wing->corner;
    const Look before = mesh.look(corner);
    const Look next = mesh.look(Collapsible::turned(corner, 1));
    const Look last = mesh.look(Collapsible::turned(corner, 2));
    const auto blend = [&]<int N, class Number>(const std::vector<glm::vec<N, Number>>& values,
                                                std::uint32_t Look::* of) {
        using Vector = glm::vec<N, double>;
        return Vector(values[moved.*of]) * wedge.weights.x + Vector(values[next.*of]) * wedge.weights.y +
               Vector(values[last.*of]) * wedge.weights.z;
    };
    const double width = std::sqrt(wedge.area);
    double change = 0;
    if (mesh.isSmooth()) {
        const Vec3 normal = unitOr(blend(data.normals, &Look::shade), Vec3(0.0));
        change = glm::distance(normal, Vec3(data.normals[before.shade])) * width * shadingWeight;
    }
    if (!data.colours.empty()) {
        const double shift = glm::distance(blend(data.colours, &Look::vertex), glm::dvec4(data.colours[before.vertex]));
        change = std::max(change, shift / 0xffff * width);
    }
    const auto outline = [&](const auto& values) {
        return glm::distance(values[before.vertex], values[next.vertex]) +
               glm::distance(values[before.vertex], values[last.vertex]);
    };
    for (const std::vector<glm::vec2>& uvs : data.uvs) {
        if (!uvs.empty() && outline(uvs) > 0) { // how far the texture slides over the surface
            const double slide = glm::distance(blend(uvs, &Look::vertex), Vec2(uvs[before.vertex]));
            change = std::max(change, slide * outline(data.positions) / outline(uvs));
        }
    }
    return change;
}

/// How far the spot is from where the open borders through it would run.
double shiftOfBorder(const Collapsible& mesh, Spot spot, const Collapsible::Fan& fan, Spot target) {
    double shift = 0;
    for (const Wing& wing : fan) {
        for (const Spot end : {wing.next, wing.last}) {
            if (end != target && std::ranges::count_if(fan, [&](const Wing& other) { return other.has(end); }) == 1) {
                shift =
                    std::max(shift, distanceToSegment(mesh.position(target), mesh.position(end), mesh.position(spot)));
            }
        }
    }
    return shift;
}

/// Whether the wings may not close about their spot: each neighbour is then not one's next and another's last.
bool mayBeOpen(const Collapsible::Fan& fan) {
    Spot unpaired = 0;
    for (const Wing& wing : fan) {
        unpaired ^= wing.next ^ wing.last;
    }
    return unpaired != 0;
}

} // namespace

double harmOf(const Collapsible& mesh, Spot spot, const Collapsible::Fan& fan, Spot target) {
    const Vec3 from = mesh.position(spot);
    std::array<Wedge, largestFan> wedges;
    std::fill_n(wedges.begin(), fan.size(), Wedge{nullptr, Vec3(0.0), infinity, 0});
    for (const Wing& wing : fan) {
        if (wing.has(target)) {
            continue;
        }
        const Triangle after{{mesh.position(target), mesh.position(wing.next), mesh.position(wing.last)}};
        const Vec3 normal = after.scaledNormal();
        const Vec3 before = Triangle{{from, after.corners[1], after.corners[2]}}.scaledNormal();
        const double length = glm::length(normal);
        if (!(glm::dot(normal, before) > leastTurnCosine * length * glm::length(before)) ||
            glm::dot(normal, mesh.original(wing.triangle()).scaledNormal()) <= 0) {
            return infinity;
        }
        Wedge& wedge = wedges[wing.wedge];
        wedge.area += length / 2;
        const Vec3 weights = after.closestWeights(from);
        if (const Vec3 gap = after.at(weights) - from; glm::dot(gap, gap) < wedge.squaredDistance) {
            wedge = {&wing, weights, glm::dot(gap, gap), wedge.area};
        }
    }
    double harm = mayBeOpen(fan) ? borderWeight * shiftOfBorder(mesh, spot, fan, target) : 0;
    for (const Wedge& wedge : std::span(wedges).first(fan.size())) {
        if (wedge.wing != nullptr) {
            const std::optional<Look> moved = mesh.lookAt(target, fan, *wedge.wing);
            if (!moved) {
                return infinity;
            }
            harm = std::max({harm, std::sqrt(wedge.squaredDistance), changeOfLook(mesh, wedge, *moved)});
        }
    }
    return harm;
}

bool keepsTopology(const Collapsible& mesh, const Collapsible::Fan& fan, Spot target) {
    // Whether a spot is beside the edge that goes, or else no neighbour of the target.
    const auto staysApart = [&](Spot spot) {
        if (std::ranges::any_of(fan, [&](const Wing& wing) { return wing.has(target) && wing.has(spot); })) {
            return true;
        }
        bool apart = std::min(mesh.valence(spot), mesh.valence(target)) <= 4 * largestFan; // or too slow to find out
        if (apart) {
            mesh.forEachOnEdge(spot, target, [&](std::uint32_t) { apart = false; });
        }
        return apart;
    };
    // Whether the wing would become a triangle that is there already, as in a tetrahedron.
    const auto isRepeated = [&](const Wing& wing) {
        bool repeated = false;
        mesh.forEachOnEdge(wing.next, wing.last, [&](std::uint32_t triangle) {
            repeated = repeated || std::ranges::count(mesh.current(triangle).corners, mesh.position(target)) > 0;
        });
        return repeated;
    };
    return std::ranges::all_of(fan, [&](const Wing& wing) {
        return wing.has(target) ||
               (staysApart(wing.next) && staysApart(wing.last) && (fan.size() > 3 || !isRepeated(wing)));
    });
}

} // namespace lariat::simplify
