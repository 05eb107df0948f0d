#pragma once

// The distance between two surfaces by plain sampling, with none of the product's geometry.
#include "core/scene/scene.h"

namespace lariat::test {

using Facets = std::vector<std::array<Vec3, 3>>;

/// The triangles of one part of an object, turned and scaled as in the world, but about its own origin.
inline Facets facetsOf(const Scene& scene, NodeId object, std::size_t part) {
    const MeshData& mesh = scene.geometry(object).data();
    const Mat3& linear = scene.world(object).linear;
    Facets facets;
    forEachTriangle(mesh, [&](std::size_t number, std::uint32_t first) {
        if (number == part && mesh.faceNormal(first) != Vec3(0.0)) {
            facets.push_back(
                {linear * mesh.corner(first), linear * mesh.corner(first + 1), linear * mesh.corner(first + 2)});
        }
    });
    return facets;
}

inline double distanceToFacet(const std::array<Vec3, 3>& facet, const Vec3& point) {
    const Vec3 normal = glm::cross(facet[1] - facet[0], facet[2] - facet[0]);
    double toEdges = infinity;
    bool above = true;
    for (int i = 0; i < 3; ++i) {
        const Vec3 edge = facet[(i + 1) % 3] - facet[i];
        const Vec3 offset = point - facet[i];
        above = above && glm::dot(glm::cross(edge, offset), normal) >= 0;
        toEdges = std::min(
            toEdges, glm::distance(offset, edge * std::clamp(glm::dot(offset, edge) / glm::dot(edge, edge), 0.0, 1.0)));
    }
    return above ? std::abs(glm::dot(point - facet[0], glm::normalize(normal))) : toEdges;
}

/// The furthest that any of 28 points on each triangle of either is from the other.
inline double distanceBetween(const Facets& some, const Facets& others) {
    constexpr int steps = 6;
    double most = 0;
    for (const auto& [from, to] : {std::pair(&some, &others), std::pair(&others, &some)}) {
        std::size_t near = 0; // the search starts where the last one ended, and ends once it cannot raise the result
        for (const auto& [a, b, c] : *from) {
            for (int i = 0; i <= steps; ++i) {
                for (int j = 0; i + j <= steps; ++j) {
                    const Vec3 point = a + ((b - a) * (1.0 * i) + (c - a) * (1.0 * j)) / (1.0 * steps);
                    double least = infinity;
                    for (std::size_t tried = 0; tried < to->size() && least > most; ++tried) {
                        least = std::min(least, distanceToFacet((*to)[near], point));
                        near = least > most ? (near + 1) % to->size() : near;
                    }
                    most = std::max(most, least);
                }
            }
        }
    }
    return most;
}

} // namespace lariat::test
