#pragma once

#include "core/mesh/mesh_pair.h"

#include <deque>

namespace lariat::relations {

/// The test for a clash of open surfaces, at the places where one pair meets. What failed at one spares work at the
/// next.
class Sliding {
public:
    explicit Sliding(const MeshPair& pair) : pair_(pair) {}

    /// Whether the surfaces pass through each other by more than `depth` where two of their primitives meet, however
    /// finely they are divided there: no slide of that length frees the patch around one from the patch around the
    /// other.
    ///
    /// A patch ends where the surface has turned by 60 degrees. So it cannot reach round a shaft, which no slide would
    /// free from its bore. Primitives within `slack` of each other meet.
    bool passesThrough(std::uint32_t itemOfA, std::uint32_t itemOfB, double depth, double slack);

private:
    struct Freed {
        std::array<Triangle, 2> seeds;
        std::array<Vec3, 2> normals;
        double depth;
    };

    const MeshPair& pair_;
    std::size_t lastWayOut_ = 0;
    std::deque<Freed> freed_; ///< the latest
};

} // namespace lariat::relations
