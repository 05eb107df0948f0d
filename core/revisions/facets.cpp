#include "core/revisions/facets.h"

#include "core/geometry/bvh_walk.h"
#include "core/mesh/point_pool.h"
#include "core/revisions/figure.h"

namespace lariat {
namespace {

using Corners = std::array<Vec3, 3>;

bool isWithin(const Vec3& offset, double tolerance) {
    return glm::dot(offset, offset) <= tolerance * tolerance;
}

bool areTwins(const Corners& a, const Corners& b, double tolerance) {
    const auto eachIsAmong = [&](const Corners& these, const Corners& those) {
        return std::ranges::all_of(these, [&](const Vec3& mine) {
            return std::ranges::any_of(those, [&](const Vec3& theirs) { return isWithin(mine - theirs, tolerance); });
        });
    };
    const auto inOrder = [&](int corner) { return isWithin(a[corner] - b[corner], tolerance); };
    return (inOrder(0) && inOrder(1) && inOrder(2)) || (eachIsAmong(a, b) && eachIsAmong(b, a));
}

bool liesOnFacet(const Vec3& point, const Corners& facet, double tolerance) {
    const Vec3 normal = glm::cross(facet[1] - facet[0], facet[2] - facet[0]);
    bool overFace = true;
    for (int corner = 0; corner < 3; ++corner) {
        const Vec3 edge = facet[(corner + 1) % 3] - facet[corner];
        const Vec3 offset = point - facet[corner];
        const double squared = glm::dot(edge, edge);
        const double share = squared > 0 ? std::clamp(glm::dot(offset, edge) / squared, 0.0, 1.0) : 0;
        if (isWithin(offset - edge * share, tolerance)) {
            return true;
        }
        overFace = overFace && glm::dot(glm::cross(edge, offset), normal) > 0;
    }
    return overFace && std::abs(glm::dot(point - facet[0], normal)) <= tolerance * glm::length(normal);
}

} // namespace

Facets::Facets(const Geometry& geometry, const Affine& transform) {
    const MeshData& mesh = geometry.data();
    points_.reserve(mesh.positions.size());
    for (const glm::vec3& position : mesh.positions) {
        bounds_.add(points_.emplace_back(transform * Vec3(position)));
    }
    facets_.reserve(geometry.primitiveCount());
    for (const Part& part : mesh.parts) {
        const std::uint32_t last = part.corners() - 1;
        for (std::uint32_t first = part.first; first < part.end(); first += part.corners()) {
            facets_.push_back(
                {mesh.indices[first], mesh.indices[first + std::min(last, 1U)], mesh.indices[first + last]});
        }
    }
}

std::array<Vec3, 3> Facets::corners(std::size_t facet) const {
    return {points_[facets_[facet][0]], points_[facets_[facet][1]], points_[facets_[facet][2]]};
}

std::vector<std::pair<double, std::uint32_t>> Facets::sortedFrom(std::size_t first) const {
    std::vector<std::pair<double, std::uint32_t>> sorted;
    sorted.reserve(facets_.size() - first);
    for (auto facet = static_cast<std::uint32_t>(first); facet < facets_.size(); ++facet) {
        const auto [a, b, c] = corners(facet);
        const auto [low, high] = std::minmax({alongSkew(a), alongSkew(b), alongSkew(c)});
        sorted.emplace_back((low + high) / 2, facet);
    }
    std::ranges::sort(sorted, {}, [](const auto& entry) { return entry.first; });
    return sorted;
}

bool Facets::areThoseOf(const Facets& other, double tolerance) const {
    if (facets_.size() != other.facets_.size()) {
        return false;
    }
    std::size_t inOrder = 0;
    while (inOrder < facets_.size() && areTwins(corners(inOrder), other.corners(inOrder), tolerance)) {
        ++inOrder;
    }
    // Sorted alike, twins have nearly the same rank, so the search for one spreads out from there.
    const auto mine = sortedFrom(inOrder);
    const auto theirs = other.sortedFrom(inOrder);
    std::vector<bool> taken(theirs.size());
    for (std::size_t rank = 0; rank < mine.size(); ++rank) {
        const auto inReach = [&](std::size_t place) { // one before the first wraps round, past the last
            return place < theirs.size() && std::abs(theirs[place].first - mine[rank].first) <= tolerance;
        };
        const auto take = [&](std::size_t place) {
            if (!inReach(place) || taken[place] ||
                !areTwins(corners(mine[rank].second), other.corners(theirs[place].second), tolerance)) {
                return false;
            }
            taken[place] = true;
            return true;
        };
        for (std::size_t step = 0; !take(rank + step) && !take(rank - step - 1); ++step) {
            if (!inReach(rank + step) && !inReach(rank - step - 1)) {
                return false;
            }
        }
    }
    return true;
}

Facets::Mass Facets::mass() const {
    Mass mass;
    Vec3 moment(0.0);
    for (std::size_t facet = 0; facet < facets_.size(); ++facet) {
        const auto [a, b, c] = corners(facet);
        const double area = glm::length(glm::cross(b - a, c - a)) / 2;
        mass.area += area;
        moment += ((a + b + c) / 3.0 - bounds_.centre()) * area;
    }
    mass.centre = bounds_.centre() + (mass.area > 0 ? moment / mass.area : Vec3(0.0));
    return mass;
}

bool Facets::lieOn(const Facets& other, double tolerance) const {
    const Bvh tree = treeOver(other.facets_.size(), [&](std::uint32_t facet) {
        Box box;
        for (const Vec3& corner : other.corners(facet)) {
            box.add(corner);
        }
        return box;
    });
    const auto liesOnOther = [&](const Vec3& point) {
        return walk(tree, planesOf(Box::around(point, Vec3(tolerance))), [&](Bvh::Items items, Tests) {
            return std::ranges::any_of(
                items, [&](std::uint32_t facet) { return liesOnFacet(point, other.corners(facet), tolerance); });
        });
    };
    return std::ranges::all_of(points_, liesOnOther) && std::ranges::all_of(facets_, [&](const Facet& facet) {
               return liesOnOther((points_[facet[0]] + points_[facet[1]] + points_[facet[2]]) / 3.0);
           });
}

bool Facets::areSurfaceOf(const Facets& other, double tolerance) const {
    const Vec3 apart =
        glm::max(magnitudes(bounds_.min - other.bounds_.min), magnitudes(bounds_.max - other.bounds_.max));
    if (!inRange(bounds_.min) || !inRange(bounds_.max) || !(maxComponent(apart) <= tolerance)) {
        return false;
    }
    // Corners and centres could all miss a hole in a sheet, but it shows in the area, or in where that lies.
    const Mass mine = mass();
    const Mass theirs = other.mass();
    const double rim = 4 * std::max(bounds_.diagonal(), std::sqrt(mine.area));
    return std::abs(mine.area - theirs.area) <= rim * tolerance &&
           isWithin(mine.centre - theirs.centre, 2 * tolerance) && lieOn(other, tolerance) &&
           other.lieOn(*this, tolerance);
}

} // namespace lariat
