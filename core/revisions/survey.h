#pragma once

#include "core/revisions/figure.h"
#include "core/revisions/marks.h"

namespace lariat {

/// All that is worked out of one revision before it is held against the other.
struct Survey : MarkedNodes {
    Survey(const Scene& source, MarkedNodes nodes, std::optional<double> chosenTolerance);

    [[nodiscard]] Figure figure(NodeId object) const {
        return {scene.geometry(object), moments[scene.meshId(object)], scene.world(object), tolerance};
    }

    const Scene& scene;
    std::vector<CornerMoments> moments;   ///< by mesh
    std::vector<MaterialMarks> materials; ///< by mesh
    std::optional<double> tolerance;
};

} // namespace lariat
