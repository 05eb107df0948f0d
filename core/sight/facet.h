#pragma once

#include "core/scene/scene.h"
#include "core/sight/dice.h"

namespace lariat {

/// A primitive of an object, in the world. A line or a point is a triangle with equal corners.
struct Facet {
    Facet(const Scene& scene, NodeId object, std::uint32_t item) {
        const MeshData& mesh = scene.geometry(object).data();
        const std::uint32_t last = mesh.parts[mesh.partAt(item)].corners() - 1;
        for (std::uint32_t i = 0; i < 3; ++i) {
            corners[i] = scene.world(object) * mesh.corner(item + std::min(i, last));
        }
        const Vec3 across = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
        area = glm::length(across) / 2;
        normal = area > 0 ? across / (scene.world(object).mirrors() ? -2 * area : 2 * area) : Vec3(0.0);
    }

    [[nodiscard]] Vec3 centre() const {
        return corners[0] + (corners[1] - corners[0] + (corners[2] - corners[0])) / 3.0;
    }

    [[nodiscard]] Vec3 anyPoint(Dice& dice) const {
        const double along = std::sqrt(dice.fraction());
        return corners[0] + (corners[1] - corners[0] + (corners[2] - corners[1]) * dice.fraction()) * along;
    }

    std::array<Vec3, 3> corners;
    Vec3 normal; ///< of its front: of length one, or zero where there is no area
    double area;
};

} // namespace lariat
