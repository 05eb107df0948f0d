#pragma once

#include "core/spatial/scene_index.h"

namespace lariat {

/// A way of looking at the scene that leaves it as it is. The default changes nothing.
struct Appearance {
    using Colour = glm::u8vec3; ///< sRGB

    /// Objects in one plain, opaque colour, whatever their materials.
    struct Paint {
        NodeSet objects;
        Colour colour;
    };

    /// Objects of another scene, as ghosts that nothing can point at.
    struct Phantoms {
        std::shared_ptr<const SceneIndex> index;
        NodeSet objects;
        Colour colour;
    };

    /// A copy of the scene after an edit, from which `objects` are drawn in place of those with the same ids.
    struct StandIn {
        std::shared_ptr<const SceneIndex> index;
        NodeSet objects;
    };

    std::vector<Paint> paints{}; ///< a later one covers an earlier one
    /// Faint, and grey unless they are painted. What lies behind stays clear, however many of them cover it.
    NodeSet ghosted{};
    std::vector<Phantoms> phantoms{};
    std::optional<StandIn> standIn{};
    std::vector<Vec3> marks{}; ///< places to look at. The viewport rings them, covered or not.
};

} // namespace lariat
