#include "core/revisions/facets.h"

#include "core/base/buckets.h"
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
    if (isWithin(a[0] - b[0], tolerance) && isWithin(a[1] - b[1], tolerance) && isWithin(a[2] - b[2], tolerance)) {
        return true;
    }
    // A bit for each corner that has a partner. Without branches, since the processor cannot guess which meet.
    unsigned metInA = 0;
    unsigned metInB = 0;
    for (unsigned i = 0; i < 3; ++i) {
        for (unsigned j = 0; j < 3; ++j) {
            const auto meet = static_cast<unsigned>(isWithin(a[i] - b[j], tolerance));
            metInA |= meet << i;
            metInB |= meet << j;
        }
    }
    return (metInA & metInB) == 0b111;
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
    // Dealt into as many stretches as there are facets, they are all but sorted.
    const std::size_t count = facets_.size() - first;
    const double start = alongSkew(bounds_.min);
    const double stretchesPerMetre = static_cast<double>(count) / std::max(alongSkew(bounds_.size()), 1e-30);
    std::vector<double> places(count);
    std::vector<std::uint32_t> stretches(count);
    for (std::size_t i = 0; i < count; ++i) {
        const auto [a, b, c] = corners(first + i);
        const bool isLine = facets_[first + i][1] == facets_[first + i][2];
        places[i] = isLine ? alongSkew(a + b) / 2 : alongSkew(a + b + c) / 3;
        const double stretch = (places[i] - start) * stretchesPerMetre;
        stretches[i] = stretch > 0 ? static_cast<std::uint32_t>(std::min(stretch, static_cast<double>(count - 1))) : 0;
    }
    const Buckets dealt(stretches, count);
    std::vector<std::pair<double, std::uint32_t>> sorted;
    sorted.reserve(count);
    for (std::size_t stretch = 0; stretch < count; ++stretch) {
        for (const std::uint32_t i : dealt[stretch]) {
            sorted.emplace_back(places[i], first + i);
        }
        if (dealt[stretch].size() > 1) {
            std::sort(sorted.end() - std::ssize(dealt[stretch]), sorted.end());
        }
    }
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
    if (inOrder == facets_.size()) {
        return true;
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
